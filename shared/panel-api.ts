import { z } from 'zod';
import { type BackupResults, backupRequests } from './backup-api.ts';
import type { Conversation, Ending, Entry } from './entries.ts';
import type { LiveRun, RunEvent } from './events.ts';
import { type FactoryResults, factoryRequests } from './factory-api.ts';
import { SentFile } from './files.ts';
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
  /** `/name` runs a saved workflow. Anything else starts a run, and a conversation if none is given. `tabId` is the tab that the user is looking at. */
  send: z.object({
    conversationId: id.optional(),
    text: z.string().trim().min(1).max(1_000_000, 'A message has at most a million characters. Attach a file'),
    tabId: z.int().optional(),
    includePageContext: z.boolean(),
    enableBrowserControl: z.boolean(),
    files: z.array(SentFile).default([]),
  }),
  /** Continue and Retry: a new run that goes on from where the conversation stands. */
  resume: z.object({ conversationId: id }),
  stop: z.object({ runId: id }),
  answer: z.object({ runId: id, questionId: id, answer: Answer }),

  listConversations: z.void(),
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
  /** The origins that have a stored key. */
  keyedOrigins: string[];
  builtInModel: 'unavailable' | 'downloadable' | 'downloading' | 'available';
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
  stop: undefined;
  answer: undefined;
  /** Newest first. */
  listConversations: Conversation[];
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
}

/** `launched` is the conversation of a workflow that a shortcut or the context menu has just started. */
export type PanelMemory = 'conversation' | 'draft' | 'launched';

/** Where session storage keeps a value for one window's panel. */
export function panelMemoryKey(windowId: number | undefined, memory: PanelMemory): string {
  return `panel:${windowId}:${memory}`;
}
