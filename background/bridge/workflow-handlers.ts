import type { Handlers } from '../../shared/rpc.ts';
import type { WorkflowResults, workflowRequests } from '../../shared/workflow-api.ts';
import type { BatchService } from '../replay/batch/batch-service.ts';
import { lastRunOf } from '../storage/run-records.ts';
import { readThread } from '../storage/threads.ts';
import { readVersion } from '../storage/workflows.ts';
import { listNotices } from '../workflow/triggers/notices.ts';
import { setTriggers } from '../workflow/triggers/set-triggers.ts';
import type { WorkflowService } from '../workflow/workflow-service.ts';

export function workflowHandlers(
  workflows: WorkflowService,
  batches: BatchService,
): Handlers<typeof workflowRequests, WorkflowResults> {
  const library = workflows.library.ready.then(() => workflows.library);
  return {
    listWorkflows: async () => (await library).all(),
    saveWorkflow: ({ file, workflowId }) => workflows.save(file, workflowId),
    revokeWorkflow: async ({ workflowId }) =>
      void (await (await library).update(workflowId, { approvedHash: undefined })),
    deleteWorkflow: async ({ workflowId }) => void (await (await library).delete(workflowId)),
    exportWorkflow: async ({ workflowId }) => workflows.validate((await library).get(workflowId).workflow),
    setTriggers: async ({ workflowId, triggers }) => setTriggers(await library, workflowId, triggers),
    runWorkflow: async ({ workflowId, ...launch }) => ({
      conversationId: (await workflows.launch(workflowId, launch)).conversationId,
    }),
    pauseWorkflow: async ({ conversationId }) =>
      void (batches.pause(conversationId) || (await workflows.pause(conversationId))),
    cancelWorkflow: async ({ conversationId }) => void (await workflows.cancel(conversationId)),
    async readThread({ conversationId }) {
      const thread = await readThread((await lastRunOf(conversationId))?.thread?.id ?? '');
      return thread && { thread, workflow: await readVersion(thread.workflowHash) };
    },
    listNotices,
  };
}
