import type { RunEvent } from '../../shared/events.ts';
import { panelMemoryKey } from '../../shared/panel-keys.ts';
import { showNotification } from '../runs/notification.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import type { HistoryManager } from '../storage/history-manager.ts';
import type { RunRecord } from '../storage/run-records.ts';

/** For each open panel: whether the user has that conversation in front of them. */
export type Viewers = Set<(conversationId: string) => Promise<boolean>>;

/** The key of the message that tells of the event. */
function newsOf(event: RunEvent): string | undefined {
  if (event.type === 'question') return 'notice_waiting';
  if (event.type !== 'entry' || event.entry.type !== 'end') return undefined;
  const { status } = event.entry;
  if (status === 'stopped' || status === 'paused') return undefined;
  return status === 'done' || status === 'failed' ? `notice_${status}` : 'notice_waiting';
}

/** A program reports on its own runs, and those of a trigger have notices. */
function isFromPanel({ kind, chat, client, thread }: RunRecord): boolean {
  return Boolean(chat) || ((kind === 'workflow' || kind === 'batch') && !client && !thread?.unattended);
}

/** Tells the user when a task of theirs that they are not looking at ends, or needs them. */
export function notifyOfRuns(runs: RunRegistry, history: HistoryManager, viewers: Viewers): void {
  const watched = new Set<string>();

  async function notify(conversationId: string, news: string): Promise<void> {
    const views = await Promise.all([...viewers].map((isViewing) => isViewing(conversationId).catch(() => false)));
    const conversation = views.includes(true) ? undefined : await history.describe(conversationId);
    if (!conversation) return;
    await chrome.notifications.clear(conversationId);
    await showNotification(conversationId, conversation.title, news);
  }

  runs.subscribe((event) => {
    const { runId, conversationId } = event;
    const run = runs.find(runId);
    if (event.type === 'started' && run && isFromPanel(run.record)) watched.add(runId);
    if (!watched.has(runId)) return;
    if (!run) watched.delete(runId);
    if (event.type === 'answered') void chrome.notifications.clear(conversationId);
    const news = newsOf(event);
    if (news) void notify(conversationId, news);
  });

  // Chrome carries the user's gesture, which opening the panel needs, into a callback but not past an `await`.
  chrome.notifications.onClicked.addListener((conversationId) =>
    chrome.windows.getLastFocused(({ id: windowId }) => {
      if (windowId === undefined) return;
      void chrome.sidePanel.open({ windowId });
      void chrome.windows.update(windowId, { focused: true });
      void chrome.storage.session.set({ [panelMemoryKey(windowId, 'launched')]: conversationId });
    }),
  );
}
