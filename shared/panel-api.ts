import { z } from 'zod';
import { type BackupResults, backupRequests } from './backup-api.ts';
import { ChatOptions } from './chat-options.ts';
import type { LiveRun, RunEvent } from './events.ts';
import { type FactoryResults, factoryRequests } from './factory-api.ts';
import { id } from './fields.ts';
import { type HistoryResults, historyRequests } from './history-api.ts';
import { MAX_MENTIONS } from './limits.ts';
import { Answer } from './questions.ts';
import { type ReplayResults, replayRequests } from './replay-api.ts';
import type { Api } from './rpc.ts';
import { SentFile } from './sent-file.ts';
import { type SettingsResults, settingsRequests } from './settings-api.ts';
import { type ToolsResults, toolsRequests } from './tools-api.ts';
import { type WorkflowResults, workflowRequests } from './workflow-api.ts';

export const panelRequests = {
  ...workflowRequests,
  ...backupRequests,
  ...factoryRequests,
  ...replayRequests,
  ...toolsRequests,
  ...historyRequests,
  ...settingsRequests,
  listRuns: z.void(),
  /** `/name` runs a saved workflow. Anything else steers the conversation's task, or starts one. `tabId` is the tab that the user is looking at. */
  send: z
    .object({
      conversationId: id.optional(),
      text: z.string().trim().max(1_000_000, 'A message has at most a million characters. Attach a file'),
      tabId: z.int().optional(),
      ...ChatOptions.shape,
      files: z.array(SentFile).default([]),
      selection: z.string().max(1_000_000, 'A selection has at most a million characters').optional(),
      mentions: z
        .array(z.object({ id: z.int(), site: z.string().min(1) }))
        .max(MAX_MENTIONS)
        .default([]),
      /** The `seq` of the message that this is an edit of. */
      replaces: z.int().optional(),
    })
    .refine(({ text, files }) => text || files.length > 0, 'The message is empty'),
  /** Continue and Retry: a new run that goes on from where the conversation stands, or from the message `answering`. */
  resume: z.object({ conversationId: id, answering: z.int().optional(), options: ChatOptions.optional() }),
  takeOver: z.object({ runId: id }),
  stop: z.object({ runId: id }),
  answer: z.object({ runId: id, questionId: id, answer: Answer }),

  listClients: z.void(),
  revokeClient: z.object({ clientId: id }),
  allowLocalhost: z.object({ clientId: id, isAllowed: z.boolean() }),
  shareTab: z.object({ clientId: id, tabId: z.int() }),
};

/** A program that may use this browser through `--attach`. */
export interface PairedClient {
  id: string;
  name: string;
  /** It may do anything on localhost, on any port. */
  localhost: boolean;
  runIds: string[];
}

export interface PanelResults
  extends BackupResults,
    WorkflowResults,
    FactoryResults,
    ToolsResults,
    ReplayResults,
    HistoryResults,
    SettingsResults {
  listRuns: LiveRun[];
  send: { conversationId: string };
  resume: undefined;
  takeOver: undefined;
  stop: undefined;
  answer: undefined;
  listClients: PairedClient[];
  revokeClient: undefined;
  allowLocalhost: undefined;
  shareTab: undefined;
}

export type PanelApi = Api<typeof panelRequests, PanelResults>;

/** What the worker calls on a panel or a client. */
export interface Listener {
  onEvent(event: RunEvent): void;
}

export interface PanelListener extends Listener {
  onNoticesChanged(): void;
  /** Whether the user has the conversation in front of them. */
  isViewing(conversationId: string): Promise<boolean>;
}
