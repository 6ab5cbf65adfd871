import type { Thread } from '../../shared/threads.ts';
import { VariableManager } from './variable-manager.ts';
import type { WorkflowContext } from './workflow-context.ts';
import { checkInput } from './workflow-validator.ts';

type Identity = Pick<Thread, 'id' | 'conversationId' | 'workflowHash' | 'parentId' | 'sinceSeq'>;

export function newThread({ workflow, start }: WorkflowContext, identity: Identity): Thread {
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
