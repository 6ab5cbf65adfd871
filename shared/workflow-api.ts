// What the panel can ask about workflows.
import { z } from 'zod';
import { id, object } from './fields.ts';
import type { Thread } from './threads.ts';
import { type Notice, type SavedWorkflow, Triggers, type Workflow } from './workflow.ts';

export const workflowRequests = {
  listWorkflows: z.void(),
  /** Validates the file first. With `workflowId` it becomes that workflow's next version. */
  saveWorkflow: z.object({ file: z.unknown(), workflowId: id.optional() }),
  revokeWorkflow: z.object({ workflowId: id }),
  deleteWorkflow: z.object({ workflowId: id }),
  /** The file with its subgraphs and made tools inside, so that it runs anywhere. */
  exportWorkflow: z.object({ workflowId: id }),
  setTriggers: z.object({ workflowId: id, triggers: Triggers }),
  runWorkflow: z.object({
    workflowId: id,
    input: object.default({}),
    tabId: z.int().optional(),
  }),
  /** `resume` goes on with a paused workflow, and `stop` cancels a running one. */
  pauseWorkflow: z.object({ conversationId: id }),
  cancelWorkflow: z.object({ conversationId: id }),
  /** The thread of a workflow's run, and the version that it runs. Its nodes' records are the conversation's entries. */
  readThread: z.object({ conversationId: id }),
  /** Reading a notice's conversation marks it as seen. */
  listNotices: z.void(),
};

export interface WorkflowResults {
  listWorkflows: SavedWorkflow[];
  saveWorkflow: SavedWorkflow;
  revokeWorkflow: undefined;
  deleteWorkflow: undefined;
  exportWorkflow: Workflow;
  setTriggers: SavedWorkflow;
  runWorkflow: { conversationId: string };
  pauseWorkflow: undefined;
  cancelWorkflow: undefined;
  readThread: { thread: Thread; workflow: Workflow } | undefined;
  listNotices: Notice[];
}
