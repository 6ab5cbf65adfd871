// What the panel can ask about saving runs as workflows, and about batches.
import { z } from 'zod';
import { type Batch, BatchPlan, type BatchRow } from './batches.ts';
import { id } from './fields.ts';
import type { Table } from './sheets/table.ts';
import type { Workflow } from './workflow.ts';

export const replayRequests = {
  /** Nothing is saved until the user has reviewed the draft and `saveWorkflow` is called. */
  draftWorkflow: z.object({ conversationId: id }),
  /** Records what the user does, from this tab on, until `stop`. The conversation can then be drafted. */
  startRecording: z.object({ tabId: z.int(), title: z.string() }),
  suggestWorkflow: z.object({ text: z.string() }),
  /** Drops a healed version. Saving it as the next version accepts it. */
  dismissProposal: z.object({ workflowId: id }),

  /** What a workflow reaches, to show before a batch starts. */
  describeReach: z.object({ workflowId: id }),
  /**
   * A bad row rejects, before any row runs. `pauseWorkflow`, `resume` and `stop` work on a batch too. With the hash of
   * the reach that the user was shown, the rehearsal is the only question.
   */
  startBatch: z.object({ workflowId: id, plan: BatchPlan, shownHash: id.optional() }),
  /** Later changes come as `row` events. */
  readBatch: z.object({ conversationId: id }),
  /** What the rows that a running batch has left would send. */
  rehearseBatch: z.object({ conversationId: id }),
  retryFailedRows: z.object({ conversationId: id }),
  settleRow: z.object({ conversationId: id, index: z.int(), happened: z.boolean() }),
};

/** What the user should look at in a draft: a value that stays fixed, or a step that needs a model. */
export interface Review {
  kind: 'constant' | 'model';
  nodeId: string;
  text: string;
}

export interface Draft {
  workflow: Workflow;
  review: Review[];
}

/** `ms` and `tokens` are what the job took with a model. */
export interface Suggestion {
  workflowId: string;
  name: string;
  input: Record<string, string>;
  /** Words of the request that the workflow has no use for. */
  unused: string[];
  ms: number;
  tokens: number;
}

export interface ReplayResults {
  draftWorkflow: Draft;
  startRecording: { conversationId: string };
  suggestWorkflow: Suggestion | undefined;
  dismissProposal: undefined;
  describeReach: { sites: string[]; steps: string[]; hash: string };
  startBatch: { conversationId: string };
  readBatch: { batch: Batch; rows: BatchRow[] } | undefined;
  rehearseBatch: Table | undefined;
  retryFailedRows: undefined;
  settleRow: BatchRow;
}
