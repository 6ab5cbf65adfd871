import type { Entry, ExecutionHistory } from '../../shared/entries.ts';

export interface NodeRuns {
  /** Each node's records, oldest first. */
  records: Map<string, ExecutionHistory[]>;
  /** The thread and its forks' branches. A subgraph's threads are left out, as their node ids are of another graph. */
  threadIds: Set<string>;
}

export function nodeRunsOf(entries: Entry[], threadId: string): NodeRuns {
  const threadIds = new Set([threadId]);
  const own: ExecutionHistory[] = [];
  for (const entry of entries) {
    if (entry.type !== 'node' || !threadIds.has(entry.threadId)) continue;
    own.push(entry);
    if (entry.action === 'fork') for (const child of Object(entry.output).childThreadIds ?? []) threadIds.add(child);
  }
  return { records: Map.groupBy(own, ({ nodeId }) => nodeId), threadIds };
}
