import type { Entry } from '../../shared/entries.ts';
import { database } from './database.ts';

export function entriesOf(conversationId: string, fromSeq = 0): IDBKeyRange {
  return IDBKeyRange.bound([conversationId, fromSeq], [conversationId, Infinity]);
}

/** An intent that cannot be repeated must be on disk before it is acted on; anything else can be left to the system to flush. */
export async function writeEntry(entry: Entry): Promise<void> {
  const isIntent = entry.type === 'step' && entry.status === 'running' && !entry.repeatable;
  const transaction = (await database()).transaction('entries', 'readwrite', {
    durability: isIntent ? 'strict' : 'relaxed',
  });
  const written = transaction.store.put(entry);
  transaction.commit();
  await Promise.all([written, transaction.done]);
}

export async function readEntries(conversationId: string, fromSeq = 0): Promise<Entry[]> {
  return (await database()).getAll('entries', entriesOf(conversationId, fromSeq));
}

export async function eraseEntries(conversationId: string, fromSeq: number): Promise<void> {
  await (await database()).delete('entries', entriesOf(conversationId, fromSeq));
}

export async function nextSeq(conversationId: string): Promise<number> {
  const last = await (await database()).transaction('entries').store.openKeyCursor(entriesOf(conversationId), 'prev');
  return last ? last.key[1] + 1 : 1;
}
