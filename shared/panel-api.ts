import { z } from 'zod';
import { type BackupResults, backupRequests } from './backup-api.ts';
import type { Conversation, Ending, Entry } from './entries.ts';
import type { LiveRun, RunEvent } from './events.ts';
import { type FactoryResults, factoryRequests } from './factory-api.ts';
import { SentFile } from './files.ts';
import { MAX_MENTIONS } from './limits.ts';
import type { ModelInfo, ModelReport, Preset } from './models.ts';
import { Answer } from './questions.ts';
import { type ReplayResults, replayRequests } from './replay-api.ts';
import type { Api } from './rpc.ts';
import { Endpoint, ModelConfig, Secret, Settings } from './settings.ts';
import { type ToolsResults, toolsRequests } from './tools-api.ts';
import { type WorkflowResults, workflowRequests } from './workflow-api.ts';

export const PANEL_PORT = 'panel';

const id = z.string().min(1);
/** Left out, the key that is stored for the same server is used. Stored keys never come back to the panel. */
const apiKey = z.string().trim().optional();

export const panelRequests = {
  ...workflowRequests,
  ...backupRequests,
  ...factoryRequests,
  ...replayRequests,
  ...toolsRequests,
  listRuns: z.void(),
  /** `/name` runs a saved workflow. Anything else steers the conversation's task, or starts one. `tabId` is the tab that the user is looking at. */
  send: z.object({
    conversationId: id.optional(),
    text: z.string().trim().min(1).max(1_000_000, 'A message has at most a million characters. Attach a file'),
    tabId: z.int().optional(),
    includePageContext: z.boolean(),
    enableBrowserControl: z.boolean(),
    files: z.array(SentFile).default([]),
    selection: z.string().max(1_000_000, 'A selection has at most a million characters').optional(),
    mentions: z
      .array(z.object({ id: z.int(), site: z.string().min(1) }))
      .max(MAX_MENTIONS)
      .default([]),
    /** The `seq` of the message that this is an edit of. */
    replaces: z.int().optional(),
  }),
  /** Continue and Retry: a new run that goes on from where the conversation stands, or from the message `answering`. */
  resume: z.object({ conversationId: id, answering: z.int().optional() }),
  takeOver: z.object({ runId: id }),
  stop: z.object({ runId: id }),
  answer: z.object({ runId: id, questionId: id, answer: Answer }),

  listConversations: z.void(),
  /** Among those that were last listed. */
  searchConversations: z.object({ query: z.string().max(1000) }),
  changeConversation: z.object({
    conversationId: id,
    title: z.string().trim().min(1).max(200).optional(),
    isPinned: z.boolean().optional(),
  }),
  readConversation: z.object({ conversationId: id }),
  describeConversation: z.object({ conversationId: id }),
  deleteConversation: z.object({ conversationId: id }),
  readFile: z.object({ fileId: id }),

  getSettings: z.void(),
  saveSettings: Settings.omit({ model: true }),
  saveSecret: Secret,
  deleteSecret: Secret.pick({ name: true }),

  listModels: z.object({ endpoint: Endpoint, apiKey }),
  findLocalModels: z.void(),
  testModel: z.object({ model: ModelConfig, apiKey }),
  saveModel: z.object({ model: ModelConfig, apiKey }),

  listClients: z.void(),
  revokeClient: z.object({ clientId: id }),
  allowLocalhost: z.object({ clientId: id, isAllowed: z.boolean() }),
  shareTab: z.object({ clientId: id, tabId: z.int() }),
};

export interface SettingsView {
  /** With no model chosen, `model` is Chrome's built-in one if that is available. */
  settings: Settings;
  secrets: Omit<Secret, 'value'>[];
  /** Those that were chosen before, latest first. */
  recentModels: ModelConfig[];
  /** The origins that have a stored key. */
  keyedOrigins: string[];
  builtInModel: 'unavailable' | 'downloadable' | 'downloading' | 'available';
}

export interface SearchHit {
  id: string;
  /** Empty when the title has all the words. */
  excerpt: string;
}

/** A program that may use this browser through `--attach`. */
export interface PairedClient {
  id: string;
  name: string;
  /** It may do anything on localhost, on any port. */
  localhost: boolean;
  runIds: string[];
}

export interface PanelResults extends BackupResults, WorkflowResults, FactoryResults, ToolsResults, ReplayResults {
  listRuns: LiveRun[];
  send: { conversationId: string };
  resume: undefined;
  takeOver: undefined;
  stop: undefined;
  answer: undefined;
  /** Newest first. */
  listConversations: Conversation[];
  searchConversations: SearchHit[];
  changeConversation: undefined;
  readConversation: Entry[];
  /** With how its last run ended, unless that is still going. */
  describeConversation: (Conversation & { ending?: Pick<Ending, 'status' | 'ms'> }) | undefined;
  deleteConversation: undefined;
  /** A data URL. */
  readFile: string;
  getSettings: SettingsView;
  saveSettings: SettingsView;
  saveSecret: SettingsView;
  deleteSecret: SettingsView;
  listModels: ModelInfo[];
  findLocalModels: { preset: Preset; models: ModelInfo[] }[];
  testModel: ModelReport;
  saveModel: SettingsView;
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

/** `launched` is a conversation, and `selection` a page's text, that a gesture outside the panel has just chosen. */
export type PanelMemory = 'conversation' | 'draft' | 'launched' | 'selection';

/** Where session storage keeps a value for one window's panel. */
export function panelMemoryKey(windowId: number | undefined, memory: PanelMemory): string {
  return `panel:${windowId}:${memory}`;
}
