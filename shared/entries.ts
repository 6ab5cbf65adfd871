// A conversation is one ordered log. It is the history that people read and the journal that recovery reads.

import type { FaultKind, Obstacle } from './errors.ts';
import type { Identity } from './page-protocol.ts';

export type RunKind = 'chat' | 'client' | 'workflow' | 'batch' | 'recording';
export type Effect = 'read' | 'idempotent' | 'write';

export interface Conversation {
  id: string;
  kind: RunKind;
  title: string;
  createdAt: number;
  updatedAt: number;
  isPinned?: boolean;
}

export interface FileRef {
  id: string;
  name: string;
  mediaType: string;
  size: number;
}

export interface ToolCall {
  id: string;
  tool: string;
  args: Record<string, unknown>;
}

export interface Usage {
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** In US dollars, where the price is known. */
  cost?: number;
  /** What a list price is looked up by, for the requests that came with no cost. */
  unpriced?: { origin: string; model: string; requests: number; cacheWriteTokens: number };
}

/** A tab that the user named with `@`. */
export interface Mention {
  id: number;
  /** The site that the tab showed when it was picked, which is all that picking it grants. */
  site: string;
}

export interface UserMessage {
  type: 'user';
  text: string;
  /** What Errand tells the model along with the message: the date, the sites, the secrets' names. */
  context?: string;
  /** The pictures among the attachments, as a model gets them. */
  files: FileRef[];
  /** The names of all the attachments. */
  attached?: string[];
  /** The text of a page that the message is about. */
  selection?: string;
  /** The titles of the tabs that it mentions. */
  mentioned?: string[];
  mentions?: Mention[];
}

export interface AssistantMessage {
  type: 'assistant';
  text: string;
  reasoning: string;
  calls: ToolCall[];
  /** Images that the model generated. */
  files: FileRef[];
  /** Signatures and the like, which only the model that wrote them accepts back. */
  providerFields?: { model: string; fields: unknown };
}

/** What a browser step leaves for a replay to find its way by. */
export interface Trace {
  /** The page's address before and after, where the run may read it. */
  from?: string;
  to?: string;
  /** The elements that the call named, by uid. */
  elements: Record<string, Identity>;
}

export interface Step {
  type: 'step';
  tool: string;
  args: unknown;
  effect: Effect;
  /** `unknown` is a write that was sent and whose result never came. */
  status: 'running' | 'done' | 'failed' | 'skipped' | 'unknown';
  /** False while the call is known to have changed nothing. */
  sent: boolean;
  /** All that was sent can be sent again without harm, as setting a field can. */
  repeatable?: boolean;
  /** It bought, sent or the like, or made the page send a request other than GET. */
  commit: boolean;
  /** The result, or the error's message. */
  text: string;
  /** The error's class, such as `NeedsUserError`. */
  error?: string;
  obstacle?: Obstacle;
  /** The result as a value, for callers that are programs. */
  data?: unknown;
  image?: FileRef;
  /** A file that the call made for the user. */
  file?: FileRef;
  /** Another document or tab is in front now, so calls that were planned for the old one must not run. */
  navigated?: boolean;
  /** Equal for equal page states. It tells progress from going in circles. */
  fingerprint?: string;
  trace?: Trace;
  /** What it was last about to do, with the page's own name for the control, in the user's language. */
  action?: string;
  /** The model's call that this answers. Errand's own first look at the page has none. */
  callId?: string;
  /** The tab that this read because the user mentioned it. */
  mentionedPage?: number;
  ms: number;
}

/** Errand's own words to the model, such as a nudge. */
export interface Note {
  type: 'note';
  text: string;
}

/** From here on, the prompt holds notes in place of all the entries before. */
export interface Compaction {
  type: 'compaction';
  notes: string;
  /** Images that the model still needs. */
  files: FileRef[];
}

/** One executed node of a workflow. The steps of its tool calls come before it. */
export interface ExecutionHistory {
  type: 'node';
  threadId: string;
  nodeId: string;
  /** The node's type in lower case, such as `tool`. */
  action: string;
  success: boolean;
  /** What the node was given, with its references filled in. */
  input?: unknown;
  output?: unknown;
  error?: string;
  executionTime: number;
}

export interface Outcome {
  /** `unfinished`: the model gave up or went in circles. It can be continued, as can `step_limit`. */
  status: 'done' | 'unfinished' | 'step_limit' | 'needs_user' | 'paused' | 'stopped' | 'failed';
  /** The answer when done; otherwise the cause and the fix. */
  text: string;
  /** Set for a common cause, which the panel then puts in its own words. */
  kind?: FaultKind;
  /** A workflow's output. */
  data?: unknown;
}

export interface Ending extends Outcome {
  type: 'end';
  usage: Usage;
  ms: number;
}

export type EntryBody = UserMessage | AssistantMessage | Step | Note | Compaction | ExecutionHistory | Ending;

export type Entry<Body extends EntryBody = EntryBody> = Body & {
  conversationId: string;
  /** The position in the conversation. A step is written again under the same `seq` as it goes on. */
  seq: number;
  /** The `seq` of the step that this happened inside. */
  parent?: number;
  runId: string;
  at: number;
};

/** Whether any of the entries may have changed something that outlasts the conversation. */
export function hasActed(entries: readonly Entry[]): boolean {
  return entries.some((entry) => entry.type === 'step' && entry.sent && (entry.commit || entry.effect === 'write'));
}
