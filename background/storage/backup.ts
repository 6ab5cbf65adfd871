import type { IDBPDatabase } from 'idb';
import { z } from 'zod';
import type { BackupPosition, BackupResults } from '../../shared/backup-api.ts';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import { parse } from '../../shared/rpc.ts';
import { isCredential } from '../../shared/tools-file.ts';
import { Workflow } from '../../shared/workflow.ts';
import { database } from './database.ts';
import { StoredDocument } from './stored-document.ts';

const FORMAT = 1;
const PAGE_CHARACTERS = 4_000_000;
const LAST_LINE = '{"end":true}';
/** These hold credentials, or let a program in. */
const NEVER_EXPORTED = ['secrets', 'apiKeys', 'oauth', 'pairings'];

const Header = z.object({
  errand: z.literal('backup', 'This is not a backup of Errand'),
  format: z.literal(FORMAT, 'It needs a later Errand'),
});
const Key = z.union([z.string(), z.number(), z.array(z.union([z.string(), z.number()]))]);
const Line = z.object({ store: z.string(), key: Key, value: z.unknown() });
const Bytes = z.object({ blob: z.object({ type: z.string(), base64: z.base64() }) });

const untyped = async (): Promise<IDBPDatabase> => (await database()) as unknown as IDBPDatabase;

async function lineOf(store: string, key: IDBValidKey, value: unknown): Promise<string> {
  const { blob } = Object(value);
  const bytes = blob instanceof Blob && {
    type: blob.type,
    base64: new Uint8Array(await blob.arrayBuffer()).toBase64(),
  };
  const withoutCredentials = (name: string, field: unknown): unknown =>
    key === 'toolsFile' && name === 'headers'
      ? Object.fromEntries(
          Object.entries(Object(field)).filter(([header, text]) => !isCredential(header, String(text))),
        )
      : field;
  return `${JSON.stringify({ store, key, value: bytes ? { ...Object(value), blob: bytes } : value }, withoutCredentials)}\n`;
}

export async function exportPage(from?: BackupPosition): Promise<BackupResults['exportData']> {
  const db = await untyped();
  let text = from ? '' : `${JSON.stringify({ errand: 'backup', format: FORMAT })}\n`;
  let { store: index, after } = from ?? { store: 0 };
  for (let store = db.objectStoreNames.item(index); store; store = db.objectStoreNames.item(index)) {
    const range = after === undefined ? null : IDBKeyRange.lowerBound(after, true);
    const source = db.transaction(store).store;
    const [keys, values] = await Promise.all([source.getAllKeys(range, 200), source.getAll(range, 200)]);
    if (keys.length === 0) [index, after] = [index + 1, undefined];
    for (const [at, key] of keys.entries()) {
      if (store !== 'documents' || !NEVER_EXPORTED.includes(String(key))) text += await lineOf(store, key, values[at]);
      after = key;
      if (text.length > PAGE_CHARACTERS) return { text, next: { store: index, after } };
    }
  }
  return { text: `${text}${LAST_LINE}\n` };
}

/** Nothing that is imported starts by itself: no run is taken up, and no workflow stays approved. */
function recordOf(text: string, db: IDBPDatabase): z.infer<typeof Line> {
  const line = parse(Line, JSON.parse(text));
  const { store, key } = line;
  if (!db.objectStoreNames.contains(store)) throw new ValidationError(`there is no store "${store}"`);
  const value = Object(line.value);
  const { keyPath } = db.transaction(store).store;
  const ownKey = Array.isArray(keyPath) ? keyPath.map((field) => value[field]) : keyPath && value[keyPath];
  if (keyPath && JSON.stringify(ownKey) !== JSON.stringify(key))
    throw new ValidationError('the record does not have its key');
  if (store === 'documents' && NEVER_EXPORTED.includes(String(key)))
    throw new ValidationError(`a backup holds no ${key}`);
  if (store === 'documents') return { ...line, value: StoredDocument.check(String(key), line.value) };
  if (store === 'runs') return { ...line, value: { ...value, state: 'ended' } };
  if (store === 'workflows')
    return { ...line, value: { ...value, workflow: parse(Workflow, value.workflow), approvedHash: undefined } };
  if (store !== 'files') return line;
  const { type, base64 } = parse(Bytes, value).blob;
  return { ...line, value: { ...value, blob: new Blob([Uint8Array.fromBase64(base64)], { type }) } };
}

/** Adds what is not there yet. Nothing that is stored is replaced. */
export async function importLines(lines: string[], firstLine: number, isLast: boolean, write: boolean): Promise<void> {
  const db = await untyped();
  const records = lines.flatMap((text, index) => {
    try {
      if (firstLine + index === 1) parse(Header, JSON.parse(text));
      return firstLine + index === 1 || text.trim() === LAST_LINE ? [] : recordOf(text, db);
    } catch (error) {
      throw new ValidationError(`Line ${firstLine + index}: ${messageOf(error)}. Nothing was imported.`);
    }
  });
  if (isLast && lines.at(-1)?.trim() !== LAST_LINE)
    throw new ValidationError('The backup is cut short. Nothing was imported.');
  if (!write) return;
  const transaction = db.transaction([...db.objectStoreNames], 'readwrite');
  const added = records.map(async ({ store, key, value }) => {
    const target = transaction.objectStore(store);
    if ((await target.getKey(key)) === undefined) await target.add(value, target.keyPath ? undefined : key);
  });
  await Promise.all([...added, transaction.done]);
}

export async function eraseEverything(): Promise<void> {
  const db = await untyped();
  const transaction = db.transaction([...db.objectStoreNames], 'readwrite');
  await Promise.all([
    ...[...db.objectStoreNames].map((store) => transaction.objectStore(store).clear()),
    transaction.done,
  ]);
}
