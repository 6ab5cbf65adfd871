import { z } from 'zod';

export const SANDBOX_APIS = ['fetch', 'console', 'JSON', 'Math', 'Date'] as const;

export const SandboxLimits = z.object({
  /** Time that the code itself runs. Waiting for a tool does not count. */
  timeoutMs: z.int().min(1).max(60_000).default(5000),
  /** QuickJS itself takes 16 MB. */
  memoryMb: z.int().min(16).max(1024).default(128),
  /** Much more than this overflows the host's own stack first. */
  stackKb: z.int().min(16).max(128).default(128),
  codeBytes: z.int().min(100).max(100_000).default(5000),
  outputKb: z.int().min(1).max(32_768).default(4096),
  logKb: z.int().min(0).max(1024).default(16),
  allowedAPIs: z.array(z.enum(SANDBOX_APIS)).default([...SANDBOX_APIS]),
});
export type SandboxLimits = z.infer<typeof SandboxLimits>;

/** Code that defines `function run(input)`. Values cross every boundary as JSON text. */
export interface Job {
  code: string;
  inputJson: string;
  tools: string[];
  limits: SandboxLimits;
}

export const SANDBOX_FAULTS = ['timeout', 'memory', 'stack', 'output', 'stalled', 'script', 'stopped'] as const;
export type SandboxFault = (typeof SANDBOX_FAULTS)[number];

export type JobResult = { logs: string[]; ms: number } & ({ json: string } | { fault: SandboxFault; message: string });

export type HostReply = { json: string } | { error: string };

export type ToGuest =
  | { type: 'init'; wasm: ArrayBuffer; memoryMb: number }
  | { type: 'run'; job: Job }
  | { type: 'reply'; id: number; reply: HostReply };

/** Parsed, because the worker that sends it runs untrusted code. */
export const FromGuest = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('call'), id: z.int(), name: z.string(), json: z.string() }),
  z.object({ type: z.literal('log'), text: z.string() }),
  /** The guest has dealt with one message, and waits for the host. */
  z.object({ type: z.literal('waiting') }),
  z.object({ type: z.literal('done'), json: z.string(), reusable: z.boolean() }),
  z.object({ type: z.literal('failed'), fault: z.enum(SANDBOX_FAULTS), message: z.string() }),
]);
export type FromGuest = z.infer<typeof FromGuest>;
