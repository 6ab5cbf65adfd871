import type { FileRef } from './entries.ts';

export type ThreadStatus = 'CREATED' | 'RUNNING' | 'PAUSED' | 'COMPLETED' | 'FAILED' | 'CANCELLED' | 'TIMEOUT';

export interface ThreadError {
  name: string;
  message: string;
  nodeId: string;
  /** The page as the failed step left it. */
  screenshot?: FileRef;
}

/** Where one execution of a workflow stands. It stays the same size however long that goes on. */
export interface Thread {
  id: string;
  conversationId: string;
  parentId?: string;
  workflowId: string;
  workflowVersion?: number | string;
  /** The key of the stored workflow that it started with, which later edits do not touch. */
  workflowHash: string;
  status: ThreadStatus;
  currentNodeId: string;
  stepCount: number;
  /** The current node's steps come after this place in the conversation. */
  sinceSeq: number;
  startTime: number;
  /** Time spent running, without pauses. */
  executionTime: number;
  /** A commit has been sent, here or in a child, or a write that then failed. */
  committed: boolean;
  output?: unknown;
  /** What ended or paused it. */
  error?: ThreadError;
  /** The latest errors, those that it went on after included. */
  errors: ThreadError[];
  metadata: { childThreadIds: string[]; tags: string[] };
}

export interface ThreadResult
  extends Pick<Thread, 'status' | 'output' | 'error' | 'executionTime' | 'metadata' | 'committed'> {
  threadId: string;
  success: boolean;
  /** Each node's latest output. */
  nodeResults: Record<string, unknown>;
}

type ThreadStartedEvent = { type: 'THREAD_STARTED' };
type ThreadResumedEvent = { type: 'THREAD_RESUMED' };
/** With an error if it waits for a person. */
type ThreadPausedEvent = { type: 'THREAD_PAUSED'; error?: string };
type ThreadEndedEvent = { type: `THREAD_${'COMPLETED' | 'FAILED' | 'CANCELLED'}`; error?: string };
type NodeStartedEvent = { type: 'NODE_STARTED'; nodeType: string };
type NodeCompletedEvent = { type: 'NODE_COMPLETED'; nodeType: string };
type NodeFailedEvent = { type: 'NODE_FAILED'; nodeType: string; error: string };
/** A route, a fork or a join failed, and there is no way on. */
type ThreadErrorEvent = { type: 'ERROR'; error: string };

export type ThreadEventBody =
  | ThreadStartedEvent
  | ThreadResumedEvent
  | ThreadPausedEvent
  | ThreadEndedEvent
  | NodeStartedEvent
  | NodeCompletedEvent
  | NodeFailedEvent
  | ThreadErrorEvent;

export type ThreadEvent = ThreadEventBody & { timestamp: number; workflowId: string; threadId: string; nodeId: string };

export function isOver({ status }: Thread): boolean {
  return !['CREATED', 'RUNNING', 'PAUSED'].includes(status);
}
