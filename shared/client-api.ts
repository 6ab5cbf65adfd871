// What a program outside the panel can ask of the extension.
import { z } from 'zod';
import { BatchPlan } from './batches.ts';
import type { Effect, Ending, Entry, Step } from './entries.ts';
import { id, object } from './fields.ts';
import type { ListedFile } from './files.ts';
import type { Listener } from './panel-api.ts';
import { Answer } from './questions.ts';
import type { Draft } from './replay-api.ts';
import type { Api } from './rpc.ts';
import type { SentFile } from './sent-file.ts';
import { Endpoint, ModelConfig, Settings } from './settings.ts';
import { ToolsFile } from './tools-file.ts';

export const CLIENT_PORT = 'client';

/** Ignored in the user's everyday browser, where only the panel grants. */
const grants = { sites: z.array(z.string()).default([]), confirmAll: z.boolean().default(false) };

/** For Errand's own agent. What is left out comes from the profile's settings. */
const agent = {
  model: Endpoint.extend({ model: id, toolCalls: ModelConfig.shape.toolCalls.unwrap() }).partial().default({}),
  apiKey: z.string().trim().optional(),
  maxLoops: Settings.shape.maxLoops.unwrap().optional(),
};

export const clientRequests = {
  /** The token proves that this is the program which the user paired under that name. */
  hello: z.object({ name: z.string().min(1).max(60), token: z.string().min(32) }),
  listTools: z.void(),
  /** Its tools are offered in this client's runs. */
  provideTools: z.object({ file: ToolsFile }),
  /** The client has a folder, which its runs may read and save to. */
  provideFolder: z.void(),
  /** A JSON-RPC message from a program that `startProgram` started. With none, the program has ended. */
  fromProgram: z.object({ programId: id, message: z.unknown().optional() }),
  /** Starts a run that the client drives call by call. It ends with `stop` or with the connection. */
  open: z.object({ title: z.string(), callId: id.optional(), ...agent, ...grants }),
  call: z.object({ runId: id, callId: id, tool: z.string(), args: z.unknown() }),
  /** Starts a run for one task of the built-in agent, and resolves when it has ended. Its text grants no site. */
  runTask: z.object({
    callId: id,
    text: z.string().trim().min(1),
    url: z.string().optional(),
    /** A task that gets done comes back with a draft of its workflow. */
    save: z.boolean().default(false),
    ...agent,
    ...grants,
  }),
  /** Starts a run for a workflow file, and resolves when it has ended. A file or input that is not valid rejects. */
  runWorkflow: z.object({
    callId: id,
    file: z.unknown(),
    input: object.default({}),
    ...agent,
    ...grants,
  }),
  /** As `runWorkflow`, once for each row. Each change of a row comes as an event. */
  runBatch: z.object({
    callId: id,
    file: z.unknown(),
    plan: BatchPlan,
    keys: z.array(id).min(1),
    unfinished: z.enum(['resume', 'restart']).optional(),
    ...agent,
    ...grants,
  }),
  cancel: z.object({ callId: id }),
  answer: z.object({ runId: id, questionId: id, answer: Answer }),
  stop: z.object({ runId: id }),
};

export type TaskRequest = z.output<typeof clientRequests.runTask>;

export interface ToolListing {
  name: string;
  description: string;
  effect: Effect;
  parameters: z.core.JSONSchema.JSONSchema;
}

export interface ClientResults {
  hello: undefined;
  listTools: ToolListing[];
  provideTools: undefined;
  provideFolder: undefined;
  fromProgram: undefined;
  /** With whether it sent anything, and a picture of the page if a step failed on one. */
  runWorkflow: Omit<Ending, 'type'> & { committed?: boolean; imageBase64?: string };
  open: { runId: string };
  call: Entry<Step> & { imageBase64?: string };
  runTask: Omit<Ending, 'type'> & { draft?: Draft };
  runBatch: Omit<Ending, 'type'>;
  cancel: undefined;
  answer: undefined;
  stop: undefined;
}

export type ClientApi = Api<typeof clientRequests, ClientResults>;

/** What the worker calls on a client. */
export interface ClientListener extends Listener {
  onToolsChanged?(): void;
  listFolder?(): Promise<ListedFile[]>;
  readFromFolder?(path: string): Promise<SentFile | undefined>;
  saveToFolder?(file: SentFile): Promise<string>;
  /** For a server of the client's tools file. The extension knows it by name only. */
  startProgram?(programId: string, server: string): Promise<void>;
  sendToProgram?(programId: string, message: unknown): Promise<void>;
  stopProgram?(programId: string): Promise<void>;
}
