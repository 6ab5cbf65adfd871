import type { BatchRow } from './batches.ts';
import type { Entry, RunKind } from './entries.ts';
import type { FaultKind } from './errors.ts';
import type { Question } from './questions.ts';
import type { ThreadEvent } from './threads.ts';

export type Activity =
  | { kind: 'thinking'; loop: number }
  | { kind: 'tool'; tool: string }
  /** Waiting to send a failed model request again. */
  | { kind: 'retrying'; until: number; cause: string; fault?: FaultKind }
  | { kind: 'downloading'; fraction: number };

export type RunEventBody =
  | { type: 'started'; kind: RunKind; client?: string; canTakeOver?: boolean }
  /** A new entry, or a new state of one with the same `seq`. An `end` entry is a run's last event. */
  | { type: 'entry'; entry: Entry }
  /** The entries from this `seq` on were erased, for an edit or another answer. */
  | { type: 'rewound'; from: number }
  /** More of the reply that is streaming. A new activity, or the finished message, replaces the draft. */
  | { type: 'delta'; text: string; reasoning: string }
  | { type: 'activity'; activity: Activity }
  | { type: 'question'; questionId: string; question: Question }
  | { type: 'answered'; questionId: string }
  | { type: 'row'; row: BatchRow }
  | { type: 'thread'; event: ThreadEvent }
  | { type: 'warning'; text: string }
  /** Something that went well, and that the user should know of. */
  | { type: 'news'; text: string };

export type RunEvent = RunEventBody & { runId: string; conversationId: string };

/** What a run is doing now: all that a panel opened midway needs beside the stored entries. */
export interface LiveRun {
  runId: string;
  conversationId: string;
  kind: RunKind;
  /** The name of the program that started it, unless the panel did. */
  client?: string;
  /** It is a chat of the panel's that uses the browser. */
  canTakeOver?: boolean;
  activity?: Activity;
  draft: { text: string; reasoning: string };
  questions: { questionId: string; question: Question }[];
  warning?: string;
}

const NO_DRAFT = { text: '', reasoning: '' };

function advance(run: LiveRun, event: RunEvent): LiveRun {
  switch (event.type) {
    case 'delta':
      return { ...run, draft: { text: run.draft.text + event.text, reasoning: run.draft.reasoning + event.reasoning } };
    case 'activity':
      return { ...run, activity: event.activity, draft: NO_DRAFT };
    case 'question':
      return { ...run, questions: [...run.questions, { questionId: event.questionId, question: event.question }] };
    case 'answered':
      return { ...run, questions: run.questions.filter(({ questionId }) => questionId !== event.questionId) };
    case 'warning':
      return { ...run, warning: event.text };
    default:
      return { ...run, draft: NO_DRAFT };
  }
}

export function applyEvent(runs: readonly LiveRun[], event: RunEvent): LiveRun[] {
  const { runId, conversationId } = event;
  if (event.type === 'started') {
    const { kind, client, canTakeOver } = event;
    return [...runs, { runId, conversationId, kind, client, canTakeOver, draft: NO_DRAFT, questions: [] }];
  }
  if (event.type === 'entry' && event.entry.type === 'end') return runs.filter((run) => run.runId !== runId);
  return runs.map((run) => (run.runId === runId ? advance(run, event) : run));
}
