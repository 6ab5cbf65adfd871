// A site that says nothing when all is well still speaks up when it refuses.
import type { Step } from '../../shared/entries.ts';
import { ToolExecutionError } from '../../shared/errors.ts';
import type { WorkflowNode } from '../../shared/workflow.ts';
import { alertOf } from '../browser/observed-lines.ts';
import { complaintsIn } from '../browser/refusals.ts';
import type { Run } from '../runs/run.ts';
import type { Execution } from './execution.ts';

/** Kept from step to step, as the page cannot be read between a click and the answer to its "Are you sure?". */
const standing = new WeakMap<Run, string[]>();

async function refusalsShown({ scope, services }: Execution): Promise<string[] | undefined> {
  return (await scope.execute(services.looks.refusals, {})).data as string[] | undefined;
}

/** Call before the step, so that a hint such as "This cannot be undone" does not count after it. */
export async function noteRefusals({ id, config }: WorkflowNode<'TOOL'>, execution: Execution): Promise<void> {
  const { graph } = execution;
  const opensDialog = graph.edgesFrom(id).some(({ to }) => Object(graph.node(to).config).toolName === 'handle_dialog');
  if (!config.check?.noRefusal && !opensDialog) return;
  const shown = await refusalsShown(execution);
  if (shown) standing.set(execution.scope.run, shown);
}

async function newRefusals(execution: Execution): Promise<string[]> {
  const { run } = execution.scope;
  const [before, after] = [standing.get(run), await refusalsShown(execution)];
  if (!before || !after) return [];
  standing.delete(run);
  return after.filter((sentence) => !before.includes(sentence));
}

export async function checkNoRefusal(step: Step, execution: Execution): Promise<void> {
  const alert = alertOf(step);
  const excused = complaintsIn(JSON.stringify(execution.variables.names.input));
  const said = alert ? [alert] : (await newRefusals(execution)).map((sentence) => `"${sentence}"`);
  const refusal = said.find((sentence) => complaintsIn(sentence).some((words) => !excused.includes(words)));
  if (refusal) throw new ToolExecutionError(`The check failed: the site says ${refusal}.`);
}
