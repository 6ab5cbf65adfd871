// An agent that says it has healed a step is not believed. The page, or else the user, has to bear it out.
import type { Step } from '../../../shared/entries.ts';
import { ToolExecutionError } from '../../../shared/errors.ts';
import type { WorkflowNode } from '../../../shared/workflow.ts';
import type { Run } from '../../runs/run.ts';
import type { Execution, Failure } from '../../workflow/execution.ts';
import { type Field, fieldsOf, findingsOf, maySend } from '../../workflow/read-back.ts';
import { isAbout, picksOf } from './picks.ts';

/** The mendings that the user has agreed to. A batch's rows share them, so that one answer does for all. */
const agreed = new WeakMap<Run['grants'], Set<string>>();

const refuse = (why: string): never => {
  throw new ToolExecutionError(`The model did not mend the step: ${why}`);
};

/** The element that the step after this one needs, where only one step can follow. */
function nextElement({ id }: WorkflowNode, { graph, variables }: Execution): Field[] {
  const [edge, other] = graph.edgesFrom(id);
  const next = edge && !other ? graph.node(edge.to) : undefined;
  const { target, elements } = Object(next?.type === 'TOOL' && next.config.parameters);
  const wanted = target ?? elements?.[0]?.target;
  // What it refers to may not be known yet.
  if (!wanted || JSON.stringify(wanted).includes(`nodes.${id}`)) return [];
  return [{ target: Object(variables.resolve(wanted)) }];
}

async function askUser({ scope }: Execution, question: string, mending: string): Promise<void> {
  const known = agreed.get(scope.run.grants) ?? new Set();
  agreed.set(scope.run.grants, known);
  if (known.has(mending)) return;
  const reply = await scope.run.ask({ kind: 'text', question, options: ['Yes', 'No'] }, scope.signal).catch(() => {
    scope.signal.throwIfAborted();
    return refuse(
      'nothing shows whether what it did was right, and nobody could be asked. Give the step a check of text or address.',
    );
  });
  if (!/^y(?:es)?$/i.test(reply.text?.trim() ?? '')) refuse('you said that what it did is not the same.');
  known.add(mending);
}

/** What the agent did, and how to put that to the user. `id` is the same for the same mending in any row. */
interface Mending {
  acts: Step[];
  question: string;
  id: string;
}

/** Looks at the page before the agent does. The function that it gives throws unless the step has since been done. */
export async function prepareProof(
  { node, check }: Failure,
  execution: Execution,
): Promise<(mending: Mending) => Promise<void>> {
  const move = { tool: node.config.toolName, args: execution.variables.resolve(node.config.parameters) };
  const [fields, next] = [fieldsOf(move), nextElement(node, execution)];
  const targeted = fields.filter(({ target }) => target);
  // A page that cannot be read proves nothing.
  const before = await findingsOf(execution, [...targeted, ...next]).catch(() => []);
  const owed = fields.filter((field) => before[targeted.indexOf(field)]?.state !== 'holds');
  const wasNextAbsent = before[targeted.length]?.state === 'absent';

  return async ({ acts, question, id }) => {
    const entered = acts.flatMap(fieldsOf).map(({ value }) => value);
    const foreign = fields.length > 0 && entered.find((value) => !fields.some((field) => field.value === value));
    if (typeof foreign === 'string') refuse(`it entered "${foreign}", which is not the step's value.`);
    const missed = owed.find(({ value }) => !entered.includes(value));
    if (missed) refuse(`it did not enter "${missed.value}".`);
    const lost = picksOf(node, execution).find((pick) => !pick.text || !acts.some((act) => isAbout(act, pick)));
    if (lost) refuse(`what it chose is not "${lost.text}".`);
    await check({ ...(acts.at(-1) as Step), commit: acts.some(({ commit }) => commit) });
    // Each fill has read its value back.
    if (node.config.check?.text || node.config.check?.url || (fields.length > 0 && !maySend(move))) return;
    const hasLedOn = wasNextAbsent && (await findingsOf(execution, next))[0]?.state === 'present';
    if (!hasLedOn) await askUser(execution, question, id);
  };
}
