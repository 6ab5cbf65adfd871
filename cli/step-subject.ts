import type { Step } from '../shared/entries.ts';

const SUBJECT_ARGUMENTS = ['url', 'text', 'question', 'key', 'direction', 'type', 'sites'];
const LONGEST_SUBJECT = 160;
/** A timeline names the tool beside the subject, so the result's own verb would say it twice. */
const LEADING_WORDS = /^(?:Page:|Clicked|Filled|Hovering over|Dragged|click|fill|hover|drag_element) /;

/** What a step was about, in one line for a timeline: its main argument, or else the start of its result. */
export function subjectOf({ tool, args, status, text }: Step): string {
  const hasFailed = status === 'failed' || status === 'unknown';
  // Its inner steps have lines of their own.
  if (tool === 'batch' && !hasFailed) return '';
  const given = new Map(Object.entries(args ?? {}));
  const argument = hasFailed ? undefined : SUBJECT_ARGUMENTS.map((name) => given.get(name)).find(Boolean);
  const [line = ''] = String(argument ?? text)
    .slice(0, LONGEST_SUBJECT)
    .split('\n');
  return line.replace(LEADING_WORDS, '').toWellFormed();
}
