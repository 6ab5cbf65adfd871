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

export interface ThreadEvent {
  type:
    | `THREAD_${'STARTED' | 'COMPLETED' | 'FAILED' | 'PAUSED' | 'RESUMED' | 'CANCELLED'}`
    | `NODE_${'STARTED' | 'COMPLETED' | 'FAILED'}`
    | 'ERROR';
  timestamp: number;
  workflowId: string;
  threadId: string;
  nodeId: string;
  nodeType?: string;
  error?: string;
}

export function isOver({ status }: Thread): boolean {
  return !['CREATED', 'RUNNING', 'PAUSED'].includes(status);
}
