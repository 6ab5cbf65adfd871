// Which rows a conversation's entries become.

import { useMemo, useState } from 'react';
import type { Entry } from '../../shared/entries.ts';
import { isWithModel, usePanel } from '../state/store.ts';
import { hasRow } from './node-row.tsx';

const FEWEST_FOLDED_STEPS = 6;

/** One row in place of many steps of a task that is done. It has the `seq` of the first. */
interface Stretch {
  type: 'stretch';
  seq: number;
  steps: number;
  isOpen: boolean;
}

export function isShown(entry: Entry, isChat: boolean): boolean {
  // That a task began on a page with nothing to read, such as a new tab, is no failure.
  if (entry.type === 'step' && entry.error === 'UnreadableError' && isChat)
    return Boolean(entry.callId ?? entry.mentionedPage ?? entry.parent);
  if (entry.type === 'assistant') return Boolean(entry.text || entry.reasoning || entry.files.length);
  return entry.type === 'node' ? hasRow(entry) : entry.type !== 'note';
}

/** What was bought or sent, what may have been, and what was made for the user always stay in view. */
function isRoutine(entry: Entry): boolean {
  if (entry.type === 'step') return !entry.commit && !entry.file && entry.status !== 'unknown';
  return entry.type === 'assistant' && entry.calls.length > 0 && entry.files.length === 0;
}

/** Folds the long stretches of routine work in the runs that were done by the entry `until`. */
function folded(entries: Entry[], until: number, opened: number[]): (Entry | Stretch)[] {
  const done = new Set(
    entries.flatMap((entry) =>
      entry.type === 'end' && entry.status === 'done' && entry.seq <= until ? entry.runId : [],
    ),
  );
  let stretch: Entry[] = [];
  return entries.flatMap((entry): (Entry | Stretch)[] => {
    if (done.has(entry.runId) && isRoutine(entry)) {
      stretch.push(entry);
      return [];
    }
    const before = stretch;
    stretch = [];
    const steps = before.filter(({ type, parent }) => type === 'step' && parent === undefined).length;
    if (!before[0] || steps < FEWEST_FOLDED_STEPS) return [...before, entry];
    const { seq } = before[0];
    const isOpen = opened.includes(seq);
    return [{ type: 'stretch', seq, steps, isOpen }, ...(isOpen ? before : []), entry];
  });
}

/** The open conversation's rows, and a function that opens or closes a stretch. Nothing folds under a reader who has scrolled up. */
export function useRows(isAtEnd: boolean): [(Entry | Stretch | 'live')[], (seq: number) => void] {
  const entries = usePanel((state) => state.entries);
  const isChat = usePanel(isWithModel);
  const [opened, setOpened] = useState<number[]>([]);
  const [until, setUntil] = useState(-1);
  const lastEnd = entries.findLast(({ type }) => type === 'end')?.seq ?? -1;
  if (isAtEnd && until !== lastEnd) setUntil(lastEnd);
  const rows = useMemo(() => {
    const shown = entries.filter((entry) => isShown(entry, isChat));
    return [...(isChat ? folded(shown, until, opened) : shown), 'live' as const];
  }, [entries, isChat, until, opened]);
  return [rows, (seq) => setOpened(opened.includes(seq) ? opened.filter((other) => other !== seq) : [...opened, seq])];
}
