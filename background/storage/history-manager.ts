import type { Conversation, Entry, RunKind } from '../../shared/entries.ts';
import { takeTokens } from '../../shared/tokens.ts';
import { database } from './database.ts';
import { entriesOf } from './journal.ts';

const TITLE_TOKENS = 30;

/** Whole conversations. A run appends to one through the journal. */
export class HistoryManager {
  /** Creates the conversation, or moves it to the top of the list. */
  async touch(id: string, kind: RunKind, title: string): Promise<void> {
    const { store, done } = (await database()).transaction('conversations', 'readwrite');
    const now = Date.now();
    const created = { id, kind, title: takeTokens(title.replace(/\s+/g, ' '), TITLE_TOKENS), createdAt: now };
    await Promise.all([store.put({ ...((await store.get(id)) ?? created), updatedAt: now }), done]);
  }

  async list(): Promise<Conversation[]> {
    return (await (await database()).getAllFromIndex('conversations', 'updatedAt')).reverse();
  }

  async read(id: string): Promise<Entry[]> {
    return (await database()).getAll('entries', entriesOf(id));
  }

  async delete(id: string): Promise<void> {
    const transaction = (await database()).transaction(['conversations', 'entries', 'runs', 'files'], 'readwrite');
    const files = transaction.objectStore('files');
    const fileIds = await files.index('conversationId').getAllKeys(id);
    await Promise.all([
      ...fileIds.map((fileId) => files.delete(fileId)),
      transaction.objectStore('entries').delete(entriesOf(id)),
      transaction.objectStore('runs').delete(id),
      transaction.objectStore('conversations').delete(id),
      transaction.done,
    ]);
  }
}
