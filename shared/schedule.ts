import { Cron } from 'croner';
import { messageOf, ValidationError } from './errors.ts';

export function nextDue(cron: string, after: number): number {
  let next: Date | null;
  try {
    next = new Cron(cron, { mode: '5-part' }).nextRun(new Date(after));
  } catch (error) {
    throw new ValidationError(`"${cron}" is not a schedule such as "0 9 * * 1-5": ${messageOf(error)}`);
  }
  if (!next) throw new ValidationError(`"${cron}" never comes.`);
  return next.getTime();
}
