// What replay does about a step that failed before anything was sent.
import { say, sentenceOf } from '../../../shared/call-sentence.ts';
import type { Step } from '../../../shared/entries.ts';
import { ToolExecutionError } from '../../../shared/errors.ts';
import { unquoted } from '../../../shared/unquoted.ts';
import type { Workflow, WorkflowNode } from '../../../shared/workflow.ts';
import { readEntries } from '../../storage/journal.ts';
import { wasWritten } from '../../tools/results.ts';
import type { CallOptions } from '../../tools/tool.ts';
import { callOnce } from '../../workflow/call-once.ts';
import type { Execution, ExecutionOptions, Failure } from '../../workflow/execution.ts';
import { agentTool } from '../../workflow/nodes/agent.ts';
import { retraceTrail } from '../../workflow/page-trail.ts';
import { maySend, noteTyped } from '../../workflow/read-back.ts';
import type { WorkflowLibrary } from '../../workflow/workflow-library.ts';
import { mapValues } from '../save/fold-loops.ts';
import { type Move, moveOf, stepsOf } from '../save/moves.ts';
import { Inputs } from '../save/values.ts';
import { prepareProof } from './proof.ts';
import { signIn } from './sign-in.ts';

const MAX_HEALING_LOOPS = 6;

/** The agent's steps as nodes, with the node's references where their values were used. */
function nodesFor(node: WorkflowNode<'TOOL'>, moves: Move[], { thread, variables }: Execution): WorkflowNode<'TOOL'>[] {
  if (moves.some(({ args }) => !args)) return [];
  const templates = new Map<string, string>();
  const fields = ['value', 'near', 'url', 'name'];
  mapValues(
    node.config.parameters ?? {},
    (template) => String(templates.set(unquoted(variables.resolveText(template)), template)),
    fields,
  );
  return moves.map(({ step, tool: toolName, args }, index) => {
    const parameters = Object(mapValues(args, (value) => templates.get(unquoted(value)) ?? value, fields));
    const config = { toolName, parameters, ...(step.commit && { commit: true }) };
    if (index === moves.length - 1) return { ...node, config: { ...node.config, ...config } };
    return { id: `${node.id}-${thread.startTime.toString(36)}-${index}`, type: 'TOOL', config };
  });
}

function replacing(workflow: Workflow, { id }: WorkflowNode, fixed: WorkflowNode[]): Workflow {
  const between = fixed.slice(1).map((node, index) => ({ from: fixed[index]?.id ?? '', to: node.id }));
  return {
    ...workflow,
    nodes: workflow.nodes.flatMap((other) => (other.id === id ? fixed : other)),
    edges: [...workflow.edges.map((edge) => (edge.to === id ? { ...edge, to: fixed[0]?.id ?? '' } : edge)), ...between],
  };
}

/** Only a workflow that was learnt is sure to have its commits marked. */
function isCommit({ config }: WorkflowNode<'TOOL'>, { learned }: Workflow): boolean {
  return config.commit || (!learned && maySend({ tool: config.toolName, args: config.parameters }));
}

/** The workflow goes on after the agent, so a commit that the agent made ahead of it, or twice, would be a double one. */
function commitGuard(mayCommit: boolean): CallOptions['reviewCommit'] {
  const operated = new Set<string | undefined>();
  return async ({ action, commit }) => {
    if (!mayCommit || operated.has(commit?.control))
      throw new Error(`This goes beyond the one step, so it did not happen: ${action}. Stop here.`);
    operated.add(commit?.control);
    return false;
  };
}

/** Has the agent take the step, and resolves to the nodes that would do what it did. */
async function mend(failure: Failure, execution: Execution): Promise<WorkflowNode<'TOOL'>[]> {
  const { node, error } = failure;
  const { services, graph, variables, thread, pending, options } = execution;
  const { toolName: tool, parameters } = node.config;
  const args = variables.resolve(parameters);
  const mayCommit = isCommit(node, graph.workflow);
  const prove = await prepareProof(failure, execution);
  const goal = `A saved workflow could not take one step, as the page has changed. Do that step, with the same values, and nothing else.
Enter each value with fill. If the page has nothing that means the same, do nothing and say so.
The step: ${tool} ${JSON.stringify(args)}`;
  await callOnce(execution, agentTool(services, MAX_HEALING_LOOPS, commitGuard(mayCommit)), { goal });

  const agentSeq = pending.entries.at(-1)?.seq;
  const steps = stepsOf(await readEntries(thread.conversationId, agentSeq), agentSeq);
  const moves = steps.flatMap((step) => moveOf(step, new Inputs('', 0)) ?? []);
  const acts = moves.filter(({ step }) => step.effect !== 'read');
  const hasPressed = steps.some((step) => step.commit || wasWritten(step));
  // What stands in for a commit is one, whatever it looked like.
  thread.committed ||= Boolean(node.config.commit) && hasPressed;
  if (acts.length === 0 || (node.config.commit && maySend({ tool, args }) && !hasPressed)) throw error;
  // The guard sees only what looks like a commit beforehand.
  if (!mayCommit && steps.some((step) => step.commit && maySend(step)))
    throw new ToolExecutionError('The model sent something in place of a step that sends nothing. Look at the site.');
  const fixed = nodesFor(node, moves, execution);
  const done = acts.map(({ step, ...move }) => sentenceOf({ tool: move.tool, args: move.args ?? step.args }));
  await prove({
    acts: acts.map(({ step }): Step => step),
    question: chrome.i18n.getMessage('say_healed', [sentenceOf({ tool, args }), done.join('. ')]),
    id: JSON.stringify([node.id, fixed.length > 0 ? fixed.map(({ config }) => config) : done]),
  });
  if (options.readsBack) for (const { step, ...move } of acts) await noteTyped(execution, { ...step, ...move });
  return fixed;
}

export function healer(library: WorkflowLibrary): NonNullable<ExecutionOptions['heal']> {
  return async (failure, execution) => {
    const { node, error, startedAt, retry } = failure;
    const { scope, services, graph, thread, parent } = execution;
    const { toolName: tool, parameters } = node.config;
    if (!services.usesPage(tool) || scope.run.tabs.current === undefined) throw error;

    // A workflow that types a secret signs in by itself.
    const signsIn = JSON.stringify(graph.workflow.nodes).includes('{{secret:');
    if (!signsIn && (await scope.execute(services.looks.seesSignIn, {})).data) {
      await signIn(execution, startedAt);
      if (!(await retraceTrail(execution))) throw error;
      return retry();
    }

    // What a read returns, an agent cannot stand in for.
    if (services.tools.find(tool)?.effect === 'read' || !(await services.model.isSetUp(scope))) throw error;
    const fixed = await mend(failure, execution);
    const saved = !parent && library.all().find(({ workflow }) => (workflow.id ?? workflow.name) === thread.workflowId);
    if (fixed.length > 0 && saved && saved.workflow.version === thread.workflowVersion)
      await library.update(saved.id, { proposal: replacing(graph.workflow, node, fixed) });
    const text = say('wasHealed', sentenceOf({ tool, args: parameters }));
    scope.run.emit({ type: 'news', text });
    return null;
  };
}
