import type { Entry } from '../../shared/entries.ts';
import { applyEvent, type RunEvent } from '../../shared/events.ts';
import { storedOptions } from './chat-options.ts';
import { refreshNotices } from './notices.ts';
import { go, openRun, type PanelState, report, state, update } from './store.ts';
import { activeTabId, recall, receive, remember } from './window.ts';
import { keepConnected, worker } from './worker.ts';

function withEntry(entries: Entry[], entry: Entry): Entry[] {
  const before = entries.findLastIndex(({ seq }) => seq < entry.seq) + 1;
  return entries.toSpliced(before, entries[before]?.seq === entry.seq ? 1 : 0, entry);
}

const eventListeners = new Set<(event: RunEvent) => void>();

/** Returns a function that stops listening. */
export function onRunEvent(listener: (event: RunEvent) => void): () => void {
  eventListeners.add(listener);
  return () => eventListeners.delete(listener);
}

function changeToConversation(event: RunEvent): Partial<PanelState> | undefined {
  // A batch is shown by its rows, and its log would grow without end.
  const isEnding = event.type === 'entry' && event.entry.type === 'end';
  if (state.conversation?.kind === 'batch' && !isEnding) return undefined;
  if (event.type === 'entry') return { entries: withEntry(state.entries, event.entry) };
  if (event.type === 'rewound') return { entries: state.entries.filter(({ seq }) => seq < event.from) };
  if (event.type !== 'thread' || event.event.type === 'ERROR') return undefined;
  const { type, threadId, nodeId } = event.event;
  return { cursors: { ...state.cursors, [threadId]: type === 'NODE_STARTED' ? nodeId : undefined } };
}

function onEvent(event: RunEvent): void {
  for (const listener of eventListeners) listener(event);
  update({
    runs: applyEvent(state.runs, event),
    ...(event.conversationId === state.conversationId && changeToConversation(event)),
    ...(event.type === 'warning' && { trouble: { text: event.text } }),
    ...(event.type === 'news' && !state.trouble && { trouble: { text: event.text, isNews: true } }),
  });
}

async function readEntries(conversationId: string): Promise<void> {
  const known = new Set(state.entries);
  const [stored, conversation] = await Promise.all([
    worker.readConversation({ conversationId }),
    worker.describeConversation({ conversationId }),
  ]);
  if (state.conversationId !== conversationId) return;
  const arrivedMeanwhile = state.entries.filter((entry) => !known.has(entry));
  update({ conversation, entries: arrivedMeanwhile.reduce(withEntry, stored) });
}

/** Without an id, the next message starts a new conversation. */
export function showConversation(conversationId?: string): void {
  if (conversationId !== state.conversationId)
    update({ conversationId, conversation: undefined, entries: [], cursors: {}, editing: undefined });
  remember('conversation', conversationId);
  if (conversationId) readEntries(conversationId).catch(report);
}

/** For a button that goes when it is pressed. In the box, Escape stops the task. */
export function focusBox(): void {
  document.querySelector('textarea')?.focus();
}

export function startNewChat(): void {
  showConversation();
  focusBox();
}

/** With `answering`, the model answers that message afresh. */
export function resumeChat(conversationId: string, answering?: number): void {
  worker.resume({ conversationId, answering, options: storedOptions() }).catch(report);
  focusBox();
}

export function openConversation(conversationId: string): void {
  showConversation(conversationId);
  go('chat');
}

export async function runWorkflow(workflowId: string, input: Record<string, unknown>): Promise<void> {
  openConversation((await worker.runWorkflow({ workflowId, input, tabId: await activeTabId() })).conversationId);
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
  // A run, which may need no model, comes before the first-run setup.
  const needsSetup = !state.view && !view.settings.model && state.runs.length === 0 && !state.conversationId;
  update({ view, ...(needsSetup && { screen: 'setup' }) });
}

async function isViewing(conversationId: string): Promise<boolean> {
  return (
    state.conversationId === conversationId && state.screen === 'chat' && (await chrome.windows.getCurrent()).focused
  );
}

export function followWorker(): void {
  let isRestored = false;
  async function catchUp(): Promise<void> {
    update({ runs: await worker.listRuns(), connections: state.connections + 1 });
    if (state.trouble?.needsRestart) update({ trouble: undefined });
    if (!isRestored) await restoreConversation();
    else if (state.conversationId) await readEntries(state.conversationId);
    isRestored = true;
  }
  const onNoticesChanged = (): void => void refreshNotices().catch(report);
  keepConnected({ onEvent, onNoticesChanged, isViewing }, () =>
    Promise.all([catchUp(), refreshSettings(), refreshNotices()]).catch(report),
  );
  receive('launched', openConversation);
  receive('selection', (selection) => update({ selection, screen: 'chat' }));
  // Another window's panel may have changed the settings.
  addEventListener('focus', () => refreshSettings().catch(report));
}
