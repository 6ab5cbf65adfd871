import { nameOf } from '../shared/errors.ts';

export const EXIT = { done: 0, failed: 1, usage: 2, needsUser: 3 } as const;

/** Errors cross processes as a name and a message. */
export function exitCodeOf(error: unknown): number {
  const name = nameOf(error);
  if (name === 'NeedsUserError') return EXIT.needsUser;
  return name === 'ValidationError' ? EXIT.usage : EXIT.failed;
}
