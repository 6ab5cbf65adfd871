import type { Conversation, Entry, RunKind } from '../../shared/entries.ts';
import type { HistoryResults } from '../../shared/history-api.ts';
import { takeTokens } from '../../shared/tokens.ts';
import { maskTypedSecrets } from '../../shared/typed-secrets.ts';
import { database } from './database.ts';
import { HistorySearch } from './history-search.ts';
import { entriesOf, nextSeq, readEntries } from './journal.ts';
import { eraseMadeTool, madeToolsOf } from './made-tools.ts';
import { forgetTypedSecrets } from './typed-secrets.ts';

const TITLE_TOKENS = 30;

/** Whole conversations. A run appends to one through the journal. */
export class HistoryManager {
  readonly search = new HistorySearch();

  /** Creates the conversation, or moves it to the top of the list. */
  async touch(id: string, kind: RunKind, title: string): Promise<void> {
    const { store, done } = (await database()).transaction('conversations', 'readwrite');
    const now = Date.now();
    const created = {
      id,
      kind,
      title: takeTokens(maskTypedSecrets(title).replace(/\s+/g, ' '), TITLE_TOKENS),
      createdAt: now,
    };
    await Promise.all([store.put({ ...((await store.get(id)) ?? created), updatedAt: now }), done]);
  }

  async change(id: string, change: Partial<Pick<Conversation, 'title' | 'isPinned'>>): Promise<void> {
    const { store, done } = (await database()).transaction('conversations', 'readwrite');
    const conversation = await store.get(id);
    await Promise.all([conversation && store.put({ ...conversation, ...change }), done]);
  }

  async list(): Promise<Conversation[]> {
    return (await (await database()).getAllFromIndex('conversations', 'updatedAt')).reverse();
  }

  async describe(id: string): Promise<HistoryResults['describeConversation']> {
    const conversation = await (await database()).get('conversations', id);
    const [last] = await readEntries(id, (await nextSeq(id)) - 1);
    const ending = last?.type === 'end' ? { status: last.status, ms: last.ms } : undefined;
    return conversation && { ...conversation, ending };
  }

  read(id: string): Promise<Entry[]> {
    return readEntries(id);
  }

  async delete(id: string): Promise<void> {
    for (const tool of await madeToolsOf(id)) await eraseMadeTool(tool.id);
    const stores = [
      'conversations',
      'entries',
      'runs',
      'files',
      'threads',
      'threadValues',
      'batches',
      'batchRows',
    ] as const;
    const transaction = (await database()).transaction(stores, 'readwrite');
    const deleteIndexed = async (name: 'files' | 'threads'): Promise<unknown> => {
      const store = transaction.objectStore(name);
      return Promise.all((await store.index('conversationId').getAllKeys(id)).map((key) => store.delete(key)));
    };
    await Promise.all([
      deleteIndexed('files'),
      deleteIndexed('threads'),
      transaction.objectStore('threadValues').delete(IDBKeyRange.bound([id], [id, []])),
      transaction.objectStore('entries').delete(entriesOf(id)),
      transaction.objectStore('batchRows').delete(entriesOf(id)),
      transaction.objectStore('batches').delete(id),
      transaction.objectStore('runs').delete(id),
      transaction.objectStore('conversations').delete(id),
      transaction.done,
    ]);
    await Promise.all([this.search.forget(id), forgetTypedSecrets(id)]);
  }
}
