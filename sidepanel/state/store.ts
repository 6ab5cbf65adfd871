import { useSyncExternalStore } from 'react';
import type { Entry } from '../../shared/entries.ts';
import { messageOf } from '../../shared/errors.ts';
import type { LiveRun } from '../../shared/events.ts';
import type { SettingsView } from '../../shared/panel-api.ts';

export type Screen = 'chat' | 'history' | 'settings' | 'setup';

/** A mirror of what the worker knows, and where the user is in the panel. */
export interface PanelState {
  screen: Screen;
  conversationId?: string;
  /** The open conversation, ordered by `seq`. */
  entries: Entry[];
  runs: LiveRun[];
  /** Undefined until the worker has answered. */
  view?: SettingsView;
  /** The last request that failed, or a run's warning. */
  trouble?: { text: string; needsRestart?: boolean };
}

export let state: PanelState = { screen: 'chat', entries: [], runs: [] };
const listeners = new Set<() => void>();

export function update(change: Partial<PanelState>): void {
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** `select` must return a part of the state, never a new object. */
export function usePanel<Part>(select: (state: PanelState) => Part): Part {
  return useSyncExternalStore(subscribe, () => select(state));
}

export function openRun({ runs, conversationId }: PanelState): LiveRun | undefined {
  return runs.find((run) => run.conversationId === conversationId);
}

export function report(error: unknown): void {
  const needsRestart = error instanceof Error && error.name === 'WorkerSilentError';
  update({ trouble: { text: messageOf(error), needsRestart } });
}
