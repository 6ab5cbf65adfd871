import type { RunEvent } from '../shared/events.ts';
import { subjectOf } from './step-subject.ts';

const MARKS = { done: '✓', failed: '✗', skipped: '-', unknown: '?' };

/** One line for an event that a person following the run wants to see. */
export function progressOf(event: RunEvent): string | undefined {
  if (event.type === 'news') return event.text;
  if (event.type === 'warning') return `Warning: ${event.text}`;
  if (event.type === 'activity' && event.activity.kind === 'retrying') {
    const { cause, until } = event.activity;
    return `${cause} Trying again in ${Math.ceil((until - Date.now()) / 1000)} s.`;
  }
  if (event.type !== 'entry') return undefined;
  const { entry } = event;
  if (entry.type === 'assistant' && entry.calls.length > 0) return entry.text;
  if (entry.type === 'node' && !entry.success)
    return `${MARKS.failed} ${entry.nodeId}  ${entry.error?.split('\n', 1)[0]}`;
  if (entry.type !== 'step' || entry.status === 'running') return undefined;
  return `${entry.parent === undefined ? '' : '  '}${MARKS[entry.status]} ${entry.tool}  ${subjectOf(entry)}`;
}
