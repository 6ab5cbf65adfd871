import type { Step } from '../../shared/entries.ts';
import { shortened } from '../../shared/tokens.ts';

export function describeCall({ tool, args }: Pick<Step, 'tool' | 'args'>): string {
  return `${tool} ${shortened(JSON.stringify(args ?? {}), 40)}`;
}

/** The step sent something that must not be sent twice. */
export function wasWritten({ sent, repeatable }: Step): boolean {
  return sent && !repeatable;
}

/** A failed step as an error of the class that it failed with. */
export function errorOf(step: Step, message = step.text): Error {
  return Object.assign(new Error(message), { name: step.error ?? 'Error' });
}

/** What a program gets from a step. */
export function resultOf(step: Step): unknown {
  if (step.status !== 'done') throw errorOf(step);
  return step.data === undefined ? step.text : step.data;
}

/** A value as a tool's result: text stays text, and the rest is shown as JSON. */
export function outputOf(data: unknown): { text: string; data: unknown } {
  return { text: typeof data === 'string' ? data : JSON.stringify(data ?? null), data };
}
