import { useSyncExternalStore } from 'react';
import type { Conversation, Entry, UserMessage } from '../../shared/entries.ts';
import { messageOf } from '../../shared/errors.ts';
import type { LiveRun } from '../../shared/events.ts';
import type { SettingsView } from '../../shared/settings-api.ts';
import type { Notice } from '../../shared/workflow.ts';

export type Screen =
  | ('chat' | 'history' | 'settings' | 'setup')
  | ('tools' | 'addTools' | 'tool' | 'madeTool' | 'editTool')
  | ('workflows' | 'workflow' | 'newWorkflow' | 'editWorkflow' | 'saveWorkflow' | 'graph' | 'newBatch');

export interface ScreenProps {
  /** The name or id of what the screen is about. */
  subject: string;
}

/** A mirror of what the worker knows, and where the user is in the panel. */
export interface PanelState extends ScreenProps {
  screen: Screen;
  conversationId?: string;
  /** Undefined until the worker has answered. */
  conversation?: Conversation;
  /** The open conversation, ordered by `seq`. */
  entries: Entry[];
  /** The message that the box holds an edit of. */
  editing?: Entry<UserMessage>;
  /** The text of a page that the next message is about. */
  selection?: string;
  /** The node that each of its threads is at, or nothing once that has stopped. */
  cursors: Record<string, string | undefined>;
  runs: LiveRun[];
  notices: Notice[];
  /** The conversation of the tool that is being tried. Its questions are shown too. */
  trialId?: string;
  /** Counts the connections to the worker, between which events may have been missed. */
  connections: number;
  /** Undefined until the worker has answered. */
  view?: SettingsView;
  /** The last request that failed, or a run's warning. */
  trouble?: { text: string; needsRestart?: boolean; isNews?: boolean };
}

export let state: PanelState = {
  screen: 'chat',
  subject: '',
  entries: [],
  cursors: {},
  runs: [],
  notices: [],
  connections: 0,
};
const listeners = new Set<() => void>();

export function update(change: Partial<PanelState>): void {
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

export function go(screen: Screen, subject = ''): void {
  update({ screen, subject });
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

/** Whether the open conversation is one with a model, and not the log of a workflow, a batch or a recording. */
export function isWithModel({ conversation }: Pick<PanelState, 'conversation'>): boolean {
  return !conversation || conversation.kind === 'chat' || conversation.kind === 'client';
}

export function report(error: unknown): void {
  const needsRestart = error instanceof Error && error.name === 'WorkerSilentError';
  update({ trouble: { text: messageOf(error), needsRestart } });
}
