import type { z } from 'zod';
import type { Effect, Entry, Step } from '../../shared/entries.ts';
import type { FormValue, Question } from '../../shared/questions.ts';
import type { ToolKind } from '../../shared/tools-api.ts';
import type { Reply, Run } from '../runs/run.ts';

/** What a call is about to touch. */
export interface Reach {
  site?: string;
  /** The site is a server that the user set up as a tool, so it needs no grant of its own. */
  isEndpoint?: boolean;
  /** `read` covers getting about too: loading a page, following a link, scrolling, hovering. */
  access: 'read' | 'act';
  /** Doing it twice leaves things as doing it once does. */
  isRepeatable?: boolean;
  /** What the call does, in a few words for a model or a terminal: `Click button "Pay now"`. */
  action: string;
  /** The same for a card, in the browser's language. */
  shown?: string;
  /** Model-written text that goes to the site. A link as the page wrote it is none. */
  text?: string;
  /** Set when the call buys, sends, publishes, deletes or the like. `control` identifies what is operated. */
  commit?: { control: string; values: FormValue[] /** No workflow's approval covers it. */; isUnreviewed?: boolean };
}

export interface CallOptions extends Pick<Step, 'callId'> {
  /** A branch of the caller's run, for a call in that branch's tabs. */
  run?: Run;
  /** Cancels this call alone. */
  signal?: AbortSignal;
  timeoutMs?: number;
  /** The workflow thread that makes the call, whose instances of stateful tools it gets. */
  threadId?: string;
  /** Looks at each commit before it is permitted, and may refuse it by throwing. Returns whether it has approved it. */
  reviewCommit?(reach: Reach, context: CallContext): Promise<boolean>;
  /** The call is a commit, whatever it looks like. */
  commit?: boolean;
  /** The user approved the workflow that makes this call, so its commits need no card. */
  approved?: boolean;
  /** The caller writes the result, in one transaction with its own state. */
  deferResult?: boolean;
  /** Nothing will read the result, so an action need not look at what it changed. */
  isUnread?: boolean;
}

/** A place to call tools from: the top of a run, or the inside of another call. */
export interface Scope {
  run: Run;
  /** Aborts on Stop, on cancellation and at the deadline. */
  signal: AbortSignal;
  /** The step that this is inside. */
  seq?: number;
  threadId?: string;
  /** A tool that is not registered, such as a workflow's own, is given as an object. A failure does not throw. */
  execute(tool: string | Tool, args: unknown, options?: CallOptions): Promise<Entry<Step>>;
}

/** What a handler gets from the door. Time spent in a question does not count against the deadline. */
export interface CallContext extends Scope, Pick<CallOptions, 'isUnread'> {
  /** Whether the site may be read without asking. On yes, the run counts as having read it. */
  mayRead(site: string): boolean;
  /** Asks, in one card, for those of the sites that are not granted. Throws if refused. */
  requestSites(sites: string[]): Promise<void>;
  /**
   * Checks permission and journals the intent; throws if refused. Nothing may be sent before it resolves.
   * `asked` says that a person was asked, so time has passed and the page may have changed.
   */
  dispatch(reach: Reach): Promise<{ asked: boolean }>;
  /** Says that what was last dispatched is known not to have arrived. */
  retract(): void;
  /** Says that the call turned out to be a commit. */
  noteCommit(): void;
  /** Fills in secret placeholders. Throws on one that belongs to another site. */
  reveal(text: string, site: string): string;
  /** Keeps a value, such as one that is typed into a password field, out of all that the run records. */
  conceal(value: string): void;
  ask<Asked extends Question>(question: Asked): Promise<Reply<Asked>>;
}

export interface ToolOutput extends Pick<Step, 'text' | 'data' | 'navigated' | 'fingerprint' | 'trace'> {
  image?: Blob;
  file?: File;
}

export interface Tool<Schema extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  schema: Schema;
  /** The JSON Schema that readers get, for a tool that was declared by one. */
  parameters?: z.core.JSONSchema.JSONSchema;
  kind?: ToolKind;
  effect: Effect;
  /** Left out of a prompt until the model loads it. */
  onDemand?: true;
  /** Exists in this conversation only. */
  conversationId?: string;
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

/** The same scope with one more way to be cancelled, and with a branch's tabs if one is given. */
export function narrowed(scope: Scope, cancel: AbortSignal, run = scope.run): Scope {
  const signal = AbortSignal.any([scope.signal, cancel]);
  return {
    run,
    signal,
    seq: scope.seq,
    execute: (tool, args, options) => scope.execute(tool, args, { run, signal, ...options }),
  };
}
