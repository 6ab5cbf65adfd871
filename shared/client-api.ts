// What a program outside the panel can ask of the extension.
import { z } from 'zod';
import type { Effect, Entry, Step } from './entries.ts';
import { Answer } from './questions.ts';
import type { Api } from './rpc.ts';

export const CLIENT_PORT = 'client';

const id = z.string().min(1);

export const clientRequests = {
  listTools: z.void(),
  /** Starts a run that the client drives call by call. It ends with `stop` or with the connection. */
  open: z.object({
    title: z.string(),
    sites: z.array(z.string()).default([]),
    confirmAll: z.boolean().default(false),
  }),
  call: z.object({ runId: id, callId: id, tool: z.string(), args: z.unknown() }),
  cancel: z.object({ callId: id }),
  answer: z.object({ runId: id, questionId: id, answer: Answer }),
  stop: z.object({ runId: id }),
};

export interface ToolListing {
  name: string;
  description: string;
  effect: Effect;
  parameters: z.core.JSONSchema.JSONSchema;
}

export interface ClientResults {
  listTools: ToolListing[];
  open: { runId: string };
  call: Entry<Step> & { imageUrl?: string };
  cancel: undefined;
  answer: undefined;
  stop: undefined;
}

export type ClientApi = Api<typeof clientRequests, ClientResults>;
