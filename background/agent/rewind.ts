import { hasActed, type UserMessage } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import type { Run } from '../runs/run.ts';
import { eraseEntries, readEntries } from '../storage/journal.ts';

/** Erases from `from` on, unless something was done since: a model that forgot an order would place it again. */
export async function rewind(run: Run, messageSeq: number, from: number): Promise<UserMessage> {
  const [message, ...later] = await readEntries(run.conversationId, messageSeq);
  if (message?.type !== 'user') throw new NotFoundError('That message is no longer in the conversation.');
  if (hasActed(later)) return message;
  // The tabs that the message mentioned belong to it.
  const kept = later.findLast((entry) => entry.type === 'step' && entry.mentionedPage && from > messageSeq);
  const start = kept ? kept.seq + 1 : from;
  await eraseEntries(run.conversationId, start);
  run.emit({ type: 'rewound', from: start });
  return message;
}
