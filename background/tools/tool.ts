import type { z } from 'zod';
import type { Effect, Entry, Step } from '../../shared/entries.ts';
import type { FormValue, Question } from '../../shared/questions.ts';
import type { Reply, Run } from '../runs/run.ts';

/** What a call is about to touch. */
export interface Reach {
  site?: string;
  /** `read` covers getting about too: loading a page, following a link, scrolling, hovering. */
  access: 'read' | 'act';
  /** What the call does, in a few words for a card: `Click button "Pay now"`. */
  action: string;
  /** Model-written text that goes to the site. A link as the page wrote it is none. */
  text?: string;
  /** Set when the call buys, sends, publishes, deletes or the like. `control` identifies what is operated. */
  commit?: { control: string; values: FormValue[] };
}

/** What a handler gets from the door. Time spent in a question does not count against the deadline. */
export interface CallContext {
  run: Run;
  /** Aborts on Stop, on cancellation and at the deadline. */
  signal: AbortSignal;
  /** Whether the site may be read without asking. On yes, the run counts as having read it. */
  mayRead(site: string): boolean;
  /** Asks, in one card, for those of the sites that are not granted. Throws if refused. */
  requestSites(sites: string[]): Promise<void>;
  /**
   * Checks permission and journals the intent; throws if refused. Nothing may be sent before it resolves.
   * `asked` says that a person was asked, so time has passed and the page may have changed.
   */
  dispatch(reach: Reach): Promise<{ asked: boolean }>;
  /** Fills in secret placeholders. Throws on one that belongs to another site. */
  reveal(text: string, site: string): string;
  /** Keeps a value, such as one that is typed into a password field, out of all that the run records. */
  conceal(value: string): void;
  ask<Asked extends Question>(question: Asked): Promise<Reply<Asked>>;
  /** Calls another tool through the same door. */
  execute(tool: string, args: unknown): Promise<Entry<Step>>;
}

export interface ToolOutput extends Pick<Step, 'text' | 'data' | 'navigated' | 'fingerprint'> {
  image?: Blob;
}

export interface Tool<Schema extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  schema: Schema;
  effect: Effect;
  /** For a tool that learns its reach only from the page, and so calls `dispatch` itself. */
  dispatches?: true;
  /** Offered only to readers that can see images. */
  needsVision?: true;
  timeoutMs?: number;
  /** Throws an error that names the cause and the next step. */
  handler(args: z.output<Schema>, context: CallContext): Promise<ToolOutput>;
}

export function defineTool<Schema extends z.ZodType>(tool: Tool<Schema>): Tool {
  return tool;
}
