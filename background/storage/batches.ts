import type { Batch, BatchRow } from '../../shared/batches.ts';
import { database } from './database.ts';
import { entriesOf } from './journal.ts';

export async function readBatch(conversationId: string): Promise<Batch | undefined> {
  return (await database()).get('batches', conversationId);
}

export async function findBatch(keys: string[]): Promise<Batch | undefined> {
  const db = await database();
  return (await Promise.all(keys.map((key) => db.getFromIndex('batches', 'keys', key)))).find(Boolean);
}

export async function readRows(conversationId: string): Promise<BatchRow[]> {
  return (await database()).getAll('batchRows', entriesOf(conversationId));
}

/** With `rows`, they replace those that the batch had. */
export async function writeBatch(batch: Batch, rows?: BatchRow[]): Promise<void> {
  const transaction = (await database()).transaction(['batches', 'batchRows'], 'readwrite');
  const store = transaction.objectStore('batchRows');
  const cleared = rows && store.delete(entriesOf(batch.conversationId));
  const written = (rows ?? []).map((row) => store.put(row, [batch.conversationId, row.index]));
  await Promise.all([transaction.objectStore('batches').put(batch), cleared, ...written, transaction.done]);
}

/** Stores the row along with what later runs are to remember of it: its status, unless it is known to have sent nothing. */
export async function writeRow(
  conversationId: string,
  row: BatchRow,
  memoryKey?: [table: string, key: string],
): Promise<void> {
  const transaction = (await database()).transaction(['batchRows', 'memory'], 'readwrite');
  const memory = transaction.objectStore('memory');
  const isUnsent = row.status === 'pending' || row.status === 'failed';
  const remembered = memoryKey && (isUnsent ? memory.delete(memoryKey) : memory.put({ status: row.status }, memoryKey));
  await Promise.all([
    transaction.objectStore('batchRows').put(row, [conversationId, row.index]),
    remembered,
    transaction.done,
  ]);
}
