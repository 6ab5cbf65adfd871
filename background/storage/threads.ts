import type { Entry } from '../../shared/entries.ts';
import type { Thread } from '../../shared/threads.ts';
import { database } from './database.ts';

export interface ThreadValue {
  threadId: string;
  space: string;
  name: string;
  /** Undefined deletes it. */
  value: unknown;
}

/** A step's result, the values that it changed and the cursor: all are stored, or none. */
export async function commitStep(threads: Thread[], values: ThreadValue[], entries: Entry[]): Promise<void> {
  const transaction = (await database()).transaction(['threads', 'threadValues', 'entries'], 'readwrite');
  const conversationId = threads[0]?.conversationId ?? '';
  const store = transaction.objectStore('threadValues');
  const writes = [
    ...threads.map((thread) => transaction.objectStore('threads').put(thread)),
    ...entries.map((entry) => transaction.objectStore('entries').put(entry)),
    ...values.map(({ threadId, space, name, value }) =>
      value === undefined
        ? store.delete([conversationId, threadId, space, name])
        : store.put(value, [conversationId, threadId, space, name]),
    ),
  ];
  transaction.commit();
  await Promise.all([...writes, transaction.done]);
}

export async function readThread(id: string): Promise<Thread | undefined> {
  return (await database()).get('threads', id);
}

export async function readThreadValues({ conversationId, id }: Thread): Promise<ThreadValue[]> {
  const { store } = (await database()).transaction('threadValues');
  const range = IDBKeyRange.bound([conversationId, id], [conversationId, id, []]);
  const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  return keys.map(([, threadId, space, name], index) => ({ threadId, space, name, value: values[index] }));
}
