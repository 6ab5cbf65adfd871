import { hasActed, type UserMessage } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import type { Run } from '../runs/run.ts';
import { eraseFilesAfter } from '../storage/files.ts';
import { eraseEntries, readEntries } from '../storage/journal.ts';

/** Erases from `from` on, unless something was done since: a model that forgot an order would place it again. */
export async function rewind(run: Run, messageSeq: number, from: number): Promise<UserMessage> {
  const entries = await readEntries(run.conversationId);
  const [message, ...later] = entries.filter(({ seq }) => seq >= messageSeq);
  if (message?.type !== 'user') throw new NotFoundError('That message is no longer in the conversation.');
  if (hasActed(later)) return message;
  // The tabs that the message mentioned belong to it.
  const kept = later.findLast((entry) => entry.type === 'step' && entry.mentionedPage && from > messageSeq);
  const start = kept ? kept.seq + 1 : from;
  await eraseEntries(run.conversationId, start);
  // A step that was under way when the message came stays, and may have saved its file later.
  const lastKept = entries.findLast((entry) => entry.type === 'step' && entry.seq < messageSeq && !entry.parent);
  const until = Math.max(message.at, lastKept?.type === 'step' ? lastKept.at + lastKept.ms : 0);
  await eraseFilesAfter(run.conversationId, until);
  run.emit({ type: 'rewound', from: start });
  return message;
}
