import { messageOf, nameOf } from '../../shared/errors.ts';
import type { ThreadError } from '../../shared/threads.ts';
import type { NodeType, WorkflowNode } from '../../shared/workflow.ts';
import { haltIfDying } from '../runs/dying-worker.ts';
import { Secrets } from '../tools/secrets.ts';
import { type Execution, type NodeExecutionResult, type NodeExecutor, Suspended } from './execution.ts';
import { nodeExecutors } from './nodes/index.ts';
import type { ThreadCoordinator } from './thread-coordinator.ts';

const KEPT_ERRORS = 100;
/** When one of these fails there is no way on, whatever `continueOnError` says. */
const STRUCTURE: NodeType[] = ['FORK', 'JOIN', 'LOOP_START', 'LOOP_END', 'END'];
const FOR_A_PERSON = ['AbortError', 'NeedsUserError', 'UnknownOutcomeError', 'DeniedError'];

export function noteError({ thread }: Execution, thrown: unknown): ThreadError {
  const error: ThreadError = {
    name: nameOf(thrown),
    message: messageOf(thrown),
    nodeId: thread.currentNodeId,
    ...(Object(thrown).screenshot && { screenshot: Object(thrown).screenshot }),
  };
  const last = thread.errors.at(-1);
  if (last?.message !== error.message || last.nodeId !== error.nodeId)
    thread.errors = [...thread.errors.slice(1 - KEPT_ERRORS), error];
  return error;
}

/** Runs one node, and leaves its output and its record ready to be committed. */
export async function executeNode(
  node: WorkflowNode,
  execution: Execution,
  coordinator: ThreadCoordinator,
): Promise<NodeExecutionResult> {
  const { thread, scope, variables, graph, pending } = execution;
  const secrets = await Secrets.of(scope.run);
  const startedAt = performance.now();
  const record = (success: boolean, details: object): void => {
    const executionTime = performance.now() - startedAt;
    const body = { type: 'node', threadId: thread.id, nodeId: node.id, action: node.type.toLowerCase() } as const;
    pending.entries.push(scope.run.place({ ...body, success, executionTime, ...secrets.redact(details) }, scope.seq));
  };

  execution.emit({ type: 'NODE_STARTED', nodeType: node.type });
  try {
    const nodeExecutor = nodeExecutors[node.type] as NodeExecutor<NodeType>;
    const outcome = await nodeExecutor(node, execution, coordinator);
    if (outcome.output !== undefined) variables.set('nodes', node.id, outcome.output);
    record(true, { input: outcome.input, output: outcome.output });
    execution.emit({ type: 'NODE_COMPLETED', nodeType: node.type });
    return outcome;
  } catch (thrown) {
    if (thrown instanceof Suspended) throw thrown;
    await haltIfDying();
    const { name, message } = noteError(execution, thrown);
    record(false, { error: message });
    execution.emit({ type: 'NODE_FAILED', nodeType: node.type, error: message });
    if (node.type === 'FORK' || node.type === 'JOIN') execution.emit({ type: 'ERROR', error: message });
    const isFatal = scope.signal.aborted || STRUCTURE.includes(node.type) || FOR_A_PERSON.includes(name);
    if (isFatal || !graph.workflow.config?.continueOnError) throw thrown;
    variables.set('nodes', node.id, { error: message });
    return {};
  }
}
