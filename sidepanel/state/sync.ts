import type { Entry } from '../../shared/entries.ts';
import { applyEvent, type RunEvent } from '../../shared/events.ts';
import { openRun, report, state, update } from './store.ts';
import { recall, remember } from './window.ts';
import { keepConnected, worker } from './worker.ts';

function withEntry(entries: Entry[], entry: Entry): Entry[] {
  const before = entries.findLastIndex(({ seq }) => seq < entry.seq) + 1;
  return entries.toSpliced(before, entries[before]?.seq === entry.seq ? 1 : 0, entry);
}

function onEvent(event: RunEvent): void {
  const isShown = event.type === 'entry' && event.conversationId === state.conversationId;
  update({
    runs: applyEvent(state.runs, event),
    ...(isShown && { entries: withEntry(state.entries, event.entry) }),
    ...(event.type === 'warning' && { trouble: { text: event.text } }),
  });
}

async function readEntries(conversationId: string): Promise<void> {
  const known = new Set(state.entries);
  const stored = await worker.readConversation({ conversationId });
  if (state.conversationId !== conversationId) return;
  const arrivedMeanwhile = state.entries.filter((entry) => !known.has(entry));
  update({ entries: arrivedMeanwhile.reduce(withEntry, stored) });
}

/** Without an id, the next message starts a new conversation. */
export function showConversation(conversationId?: string): void {
  if (conversationId !== state.conversationId) update({ conversationId, entries: [] });
  remember('conversation', conversationId);
  if (conversationId) readEntries(conversationId).catch(report);
}

async function restoreConversation(): Promise<void> {
  const remembered = await recall('conversation');
  const chats = state.runs.filter((run) => run.kind === 'chat' && !run.client);
  const live = chats.find((run) => run.conversationId === remembered) ?? chats.at(-1);
  if (!state.conversationId) showConversation(live?.conversationId ?? remembered);
  const warning = openRun(state)?.warning;
  if (warning) update({ trouble: { text: warning } });
}

export async function refreshSettings(): Promise<void> {
  const view = await worker.getSettings();
  // A question that is waiting comes before the first-run setup.
  const needsSetup = !state.view && !view.settings.model && state.runs.length === 0;
  update({ view, ...(needsSetup && { screen: 'setup' }) });
}

export function followWorker(): void {
  let isRestored = false;
  async function catchUp(): Promise<void> {
    update({ runs: await worker.listRuns() });
    if (state.trouble?.needsRestart) update({ trouble: undefined });
    if (!isRestored) await restoreConversation();
    else if (state.conversationId) await readEntries(state.conversationId);
    isRestored = true;
  }
  keepConnected({ onEvent }, () => Promise.all([catchUp(), refreshSettings()]).catch(report));
  // Another window's panel may have changed the settings.
  addEventListener('focus', () => refreshSettings().catch(report));
}
