import type { Step } from './entries.ts';

const SUBJECT_ARGUMENTS = ['url', 'text', 'question', 'key', 'direction', 'type', 'sites'];
const LONGEST_SUBJECT = 160;

/** What a step was about, in one line for a timeline: its main argument, or else the start of its result. */
export function subjectOf({ args, status, text }: Step): string {
  const given = new Map(Object.entries(args ?? {}));
  const argument = status === 'failed' ? undefined : SUBJECT_ARGUMENTS.map((name) => given.get(name)).find(Boolean);
  const [line = ''] = String(argument ?? text)
    .slice(0, LONGEST_SUBJECT)
    .split('\n');
  return line.toWellFormed();
}
