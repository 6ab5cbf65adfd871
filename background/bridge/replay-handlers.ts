import type { Draft, ReplayResults, replayRequests } from '../../shared/replay-api.ts';
import type { Handlers } from '../../shared/rpc.ts';
import { Recording } from '../browser/recording.ts';
import type { BatchService } from '../replay/batch/batch-service.ts';
import { recognise } from '../replay/recognise/recognise.ts';
import { draftWorkflow } from '../replay/save/draft-workflow.ts';
import { readBatch, readRows } from '../storage/batches.ts';
import { readEntries } from '../storage/journal.ts';
import { hashOf } from '../storage/workflows.ts';
import { approvalOf } from '../workflow/approval.ts';
import type { WorkflowService } from '../workflow/workflow-service.ts';

/** The conversation's made tools go into the draft, as they do not outlast it. */
export async function draftOf(conversationId: string, { validator }: WorkflowService): Promise<Draft> {
  const draft = await draftWorkflow(await readEntries(conversationId));
  await validator.embedMadeTools(draft.workflow, conversationId);
  return draft;
}

export function replayHandlers(
  workflows: WorkflowService,
  batches: BatchService,
): Handlers<typeof replayRequests, ReplayResults> {
  const { library } = workflows;
  return {
    draftWorkflow: ({ conversationId }) => draftOf(conversationId, workflows),
    async startRecording(start) {
      const run = await workflows.services.runs.start({ kind: 'recording', ...start });
      void run.perform(() => Recording.of(run));
      return { conversationId: run.conversationId };
    },
    suggestWorkflow: ({ text }) => library.ready.then(() => recognise(text, library.all())),
    dismissProposal: async ({ workflowId }) => void (await library.update(workflowId, { proposal: undefined })),
    async describeReach({ workflowId }) {
      await library.ready;
      const workflow = await workflows.validate(library.get(workflowId).workflow);
      const { sites, steps } = approvalOf(workflow, workflows.services.tools);
      return { sites, steps, hash: await hashOf(workflow) };
    },
    startBatch: async ({ workflowId, plan, shownHash }) => ({
      conversationId: (await batches.launch(workflowId, plan, shownHash)).conversationId,
    }),
    async readBatch({ conversationId }) {
      const batch = await readBatch(conversationId);
      return batch && { batch, rows: await readRows(conversationId) };
    },
    rehearseBatch: async ({ conversationId }) => batches.rehearsal(conversationId),
    retryFailedRows: async ({ conversationId }) => void (await batches.resume(conversationId, true)),
    settleRow: ({ conversationId, index, happened }) => batches.settleRow(conversationId, index, happened),
  };
}
