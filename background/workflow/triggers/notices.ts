import { z } from 'zod';
import type { Notice } from '../../../shared/workflow.ts';
import type { RunRegistry } from '../../runs/run-registry.ts';
import { StoredDocument } from '../../storage/stored-document.ts';

const MAX_NOTICES = 99;

const stored = new StoredDocument<Notice[]>(
  'notices',
  z.array(z.object({ kind: z.enum(['missed', 'waiting', 'failed']), name: z.string(), conversationId: z.string() })).default([]),
);

async function showBadge(): Promise<void> {
  const { length } = await stored.get();
  await chrome.action.setBadgeText({ text: length > 0 ? String(length) : '' });
}

export const listNotices = (): Promise<Notice[]> => stored.get();

export async function addNotice(notice: Notice): Promise<void> {
  const isSame = ({ kind, conversationId }: Notice): boolean => kind === notice.kind && conversationId === notice.conversationId;
  await stored.update((all) => [notice, ...all.filter((other) => !isSame(other))].slice(0, MAX_NOTICES));
  await showBadge();
  const message = chrome.i18n.getMessage(`notice_${notice.kind}`);
  await chrome.notifications.create(notice.conversationId, { type: 'basic', iconUrl: '/icons/128.png', title: notice.name, message });
}

export async function markSeen(conversationId: string): Promise<void> {
  if (!(await stored.get()).some((notice) => notice.conversationId === conversationId)) return;
  await stored.update((all) => all.filter((notice) => notice.conversationId !== conversationId));
  await Promise.all([showBadge(), chrome.notifications.clear(conversationId)]);
}

/** Keeps the toolbar badge, which a restart of the browser clears, and raises it for runs that nobody is watching. */
export function watchUnattendedRuns(runs: RunRegistry, nameOf: (conversationId: string) => string): void {
  void showBadge();
  const unattended = new Set<string>();
  runs.subscribe((event) => {
    const { runId, conversationId } = event;
    if (event.type === 'started' && runs.find(runId)?.record.thread?.unattended) unattended.add(runId);
    if (!unattended.has(runId)) return;
    const ending = event.type === 'entry' && event.entry.type === 'end' ? event.entry.status : undefined;
    if (ending) unattended.delete(runId);
    const kind = event.type === 'question' || ending === 'needs_user' ? 'waiting' : ending === 'failed' && 'failed';
    if (kind) void addNotice({ kind, name: nameOf(conversationId), conversationId });
  });
}
