// A thread's state: how it begins, and the only ways in which its status and its cursor change.
import { ExecutionError } from '../../shared/errors.ts';
import type { Thread, ThreadStatus } from '../../shared/threads.ts';
import { VariableManager } from './variable-manager.ts';
import type { WorkflowContext } from './workflow-context.ts';
import { checkInput } from './workflow-validator.ts';

type Identity = Pick<Thread, 'id' | 'conversationId' | 'workflowHash' | 'parentId' | 'sinceSeq'>;

const TRANSITIONS: Partial<Record<ThreadStatus, ThreadStatus[]>> = {
  CREATED: ['RUNNING', 'CANCELLED'],
  // A thread that a dead worker left running is taken up as it is.
  RUNNING: ['RUNNING', 'PAUSED', 'COMPLETED', 'FAILED', 'CANCELLED', 'TIMEOUT'],
  PAUSED: ['RUNNING', 'CANCELLED'],
  // Its last step may yet fail to be stored.
  COMPLETED: ['FAILED', 'CANCELLED', 'TIMEOUT'],
};

export function createThread({ workflow, start }: WorkflowContext, identity: Identity): Thread {
  return {
    ...identity,
    workflowId: workflow.id ?? workflow.name,
    workflowVersion: workflow.version,
    status: 'CREATED',
    currentNodeId: start.id,
    stepCount: 0,
    startTime: Date.now(),
    executionTime: 0,
    committed: false,
    errors: [],
    metadata: { childThreadIds: [], tags: workflow.config?.tags ?? [] },
  };
}

export function initialVariables(
  thread: Thread,
  { workflow }: WorkflowContext,
  input: Record<string, unknown>,
): VariableManager {
  const variables = new VariableManager(thread.id, thread.startTime, []);
  const values = { ...workflow.config?.variables, input: checkInput(workflow, input) };
  for (const [name, value] of Object.entries(values)) variables.set('variables', name, value);
  return variables;
}

export function updateThreadStatus(thread: Thread, status: ThreadStatus): void {
  if (!TRANSITIONS[thread.status]?.includes(status))
    throw new ExecutionError(`A thread that is ${thread.status} cannot become ${status}.`);
  thread.status = status;
}

/** Moves the cursor. Only a JOIN's output, and what a branch brings to its JOIN, outlasts the node that gave it. */
export function setCurrentNode(thread: Thread, nodeId: string, output?: unknown): void {
  thread.currentNodeId = nodeId;
  thread.output = output;
}
