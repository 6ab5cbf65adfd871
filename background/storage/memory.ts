// Tables that workflows keep across their runs.
import type { Row } from '../../shared/sheets/table.ts';
import { database } from './database.ts';

const rangeOf = (table: string): IDBKeyRange => IDBKeyRange.bound([table], [table, []]);

export async function recallRow(key: [table: string, key: string]): Promise<Row | undefined> {
  return (await database()).get('memory', key);
}

export async function recallTable(table: string): Promise<Map<string, Row>> {
  const { store } = (await database()).transaction('memory');
  const [keys, rows] = await Promise.all([store.getAllKeys(rangeOf(table)), store.getAll(rangeOf(table))]);
  return new Map(keys.map(([, key], index) => [key, rows[index] ?? {}]));
}

/** A key with no row is forgotten. */
export async function memorize(table: string, changes: [key: string, row: Row | undefined][]): Promise<void> {
  const { store, done } = (await database()).transaction('memory', 'readwrite');
  await Promise.all([
    ...changes.map(([key, row]) => (row ? store.put(row, [table, key]) : store.delete([table, key]))),
    done,
  ]);
}
