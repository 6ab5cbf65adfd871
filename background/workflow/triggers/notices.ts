import { z } from 'zod';
import type { Notice } from '../../../shared/workflow.ts';
import { showNotification } from '../../runs/notification.ts';
import type { RunRegistry } from '../../runs/run-registry.ts';
import { StoredDocument } from '../../storage/stored-document.ts';
import type { WorkflowLibrary } from '../workflow-library.ts';

const MAX_NOTICES = 99;

const stored = new StoredDocument<Notice[]>(
  'notices',
  z
    .array(z.object({ kind: z.enum(['missed', 'waiting', 'failed']), name: z.string(), conversationId: z.string() }))
    .default([]),
);

const listeners = new Set<() => void>();

function announce(): void {
  for (const listener of listeners) listener();
}

/** Returns a function that stops listening. */
export function onNoticesChanged(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const listNotices = (): Promise<Notice[]> => stored.get();

export async function addNotice(notice: Notice): Promise<void> {
  const isSame = ({ kind, conversationId }: Notice): boolean =>
    kind === notice.kind && conversationId === notice.conversationId;
  await stored.update((all) => [notice, ...all.filter((other) => !isSame(other))].slice(0, MAX_NOTICES));
  announce();
  await showNotification(notice.conversationId, notice.name, `notice_${notice.kind}`);
}

export async function markSeen(conversationId: string): Promise<void> {
  if (!(await stored.get()).some((notice) => notice.conversationId === conversationId)) return;
  await stored.update((all) => all.filter((notice) => notice.conversationId !== conversationId));
  announce();
  await chrome.notifications.clear(conversationId);
}

/** Adds a notice when a run that nobody is watching fails, or needs a person. */
export function watchUnattendedRuns(runs: RunRegistry, library: WorkflowLibrary): void {
  const unattended = new Set<string>();
  runs.subscribe((event) => {
    const { runId, conversationId } = event;
    if (event.type === 'started' && runs.find(runId)?.record.thread?.unattended) unattended.add(runId);
    if (!unattended.has(runId)) return;
    const ending = event.type === 'entry' && event.entry.type === 'end' ? event.entry.status : undefined;
    if (ending) unattended.delete(runId);
    const kind = event.type === 'question' || ending === 'needs_user' ? 'waiting' : ending === 'failed' && 'failed';
    const saved = kind && library.all().find((candidate) => candidate.runs.includes(conversationId));
    if (kind && saved) void addNotice({ kind, name: saved.workflow.name, conversationId });
  });
}
