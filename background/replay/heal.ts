// What replay does about a step that failed before anything was sent.
import type { Workflow, WorkflowNode } from '../../shared/workflow.ts';
import type { Run } from '../runs/run.ts';
import { readEntries } from '../storage/journal.ts';
import { describeCall, errorOf } from '../tools/results.ts';
import type { Tool } from '../tools/tool.ts';
import { callOnce } from '../workflow/call-once.ts';
import type { Execution, ExecutionOptions } from '../workflow/execution.ts';
import { agentTool } from '../workflow/nodes/agent.ts';
import { retraceTrail } from '../workflow/page-trail.ts';
import type { WorkflowLibrary } from '../workflow/workflow-library.ts';
import { mapValues } from './save/fold-loops.ts';
import { moveOf, stepsOf } from './save/moves.ts';
import { Inputs } from './save/values.ts';

const MAX_HEALING_LOOPS = 6;

interface SignIn {
  done: Promise<void>;
  endedAt?: number;
}

/** A run's rows share their sign-in, so they wait for one handover. */
const signIns = new WeakMap<Run['grants'], SignIn>();

async function signIn({ scope }: Execution, since: number): Promise<void> {
  const last = signIns.get(scope.run.grants);
  if (last && (last.endedAt ?? Infinity) > since) return last.done;
  const handOver = async (): Promise<void> => {
    const step = await scope.execute('ask_user', {
      question: 'The site wants you to sign in. The workflow goes on afterwards.',
      kind: 'handover',
    });
    if (step.status !== 'done') throw errorOf(step);
    started.endedAt = Date.now();
  };
  const started: SignIn = { done: handOver() };
  signIns.set(scope.run.grants, started);
  return started.done;
}

/** The workflow with the agent's steps in place of the node, and the node's references where their values were used. */
async function fixFor(node: WorkflowNode<'TOOL'>, execution: Execution): Promise<Workflow | undefined> {
  const { thread, graph, pending, variables } = execution;
  const agentSeq = pending.entries.at(-1)?.seq;
  const steps = stepsOf(await readEntries(thread.conversationId, agentSeq), agentSeq);
  const moves = steps.flatMap((step) => moveOf(step, new Inputs('', 0)) ?? []);
  if (moves.length === 0 || moves.some(({ args }) => !args)) return undefined;
  const templates = new Map<string, string>();
  const fields = ['value', 'near', 'url', 'name'];
  mapValues(
    node.config.parameters ?? {},
    (template) => String(templates.set(variables.resolveText(template), template)),
    fields,
  );

  const fixed = moves.map(({ step, tool: toolName, args }, index): WorkflowNode => {
    const parameters = Object(mapValues(args, (value) => templates.get(value) ?? value, fields));
    if (index === moves.length - 1) return { ...node, config: { ...node.config, toolName, parameters } };
    return {
      id: `${node.id}-${thread.startTime.toString(36)}-${index}`,
      type: 'TOOL',
      config: { toolName, parameters, ...(step.commit && { commit: true }) },
    };
  });
  const { workflow } = graph;
  const between = fixed.slice(1).map(({ id }, index) => ({ from: fixed[index]?.id ?? '', to: id }));
  return {
    ...workflow,
    nodes: workflow.nodes.flatMap((other) => (other.id === node.id ? fixed : other)),
    edges: [
      ...workflow.edges.map((edge) => (edge.to === node.id ? { ...edge, to: fixed[0]?.id ?? '' } : edge)),
      ...between,
    ],
  };
}

/** `seesSignIn` is a tool that tells whether the page asks for a password. */
export function healer(library: WorkflowLibrary, seesSignIn: Tool): NonNullable<ExecutionOptions['heal']> {
  return async ({ node, error, startedAt, retry, check }, execution) => {
    const { scope, services, graph, variables, thread, parent } = execution;
    const { toolName: tool, parameters } = node.config;
    if (!services.usesPage(tool)) throw error;

    // A workflow that types a secret signs in by itself.
    const signsIn = JSON.stringify(graph.workflow.nodes).includes('{{secret:');
    if (!signsIn && (await scope.execute(seesSignIn, {})).data) {
      await signIn(execution, startedAt);
      if (!(await retraceTrail(execution))) throw error;
      return retry();
    }

    // What a read returns, an agent cannot stand in for.
    if (services.tools.find(tool)?.effect === 'read' || !(await services.model.isSetUp(scope))) {
      await scope.execute('take_screenshot', {});
      throw error;
    }
    const goal = `A saved workflow could not take one step, as the page has changed. Do that step, with the same values, and nothing else.
If the page has nothing that means the same, do nothing and say so.
The step: ${tool} ${JSON.stringify(variables.resolve(parameters))}`;
    await callOnce(execution, agentTool(services, MAX_HEALING_LOOPS), { goal });
    const fix = await fixFor(node, execution);
    const agentSeq = execution.pending.entries.at(-1)?.seq;
    const didAct = stepsOf(await readEntries(thread.conversationId, agentSeq), agentSeq).some(
      ({ effect }) => effect !== 'read',
    );
    if (!didAct) throw error;
    await check();
    const saved = !parent && library.all().find(({ workflow }) => (workflow.id ?? workflow.name) === thread.workflowId);
    if (fix && saved && saved.workflow.version === thread.workflowVersion)
      await library.update(saved.id, { proposal: fix });
    scope.run.emit({
      type: 'news',
      text: `The step "${node.id}" (${describeCall({ tool, args: parameters })}) was healed by the model.`,
    });
    return null;
  };
}
