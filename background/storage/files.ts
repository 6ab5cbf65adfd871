import type { FileRef } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import { database } from './database.ts';

export interface StoredFile extends FileRef {
  conversationId: string;
  savedAt: number;
  /** Empty for a download whose bytes have not been needed yet. `url` then says where to get them. */
  blob: Blob;
  url?: string;
  /** A smaller copy of a picture, for a model. It is no named file. */
  isPreview?: boolean;
}

export async function saveFile(
  conversationId: string,
  name: string,
  blob: Blob,
  details: Partial<Pick<StoredFile, 'size' | 'url' | 'isPreview'>> = {},
): Promise<FileRef> {
  const file = { id: crypto.randomUUID(), name, mediaType: blob.type, size: blob.size };
  await (await database()).put('files', { ...file, ...details, conversationId, savedAt: Date.now(), blob });
  return file;
}

/** Newest first. */
export async function filesOf(conversationId: string): Promise<StoredFile[]> {
  const files = await (await database()).getAllFromIndex('files', 'conversationId', conversationId);
  return files.filter(({ isPreview }) => !isPreview).sort((a, b) => b.savedAt - a.savedAt);
}

export async function eraseFilesAfter(conversationId: string, time: number): Promise<void> {
  const { store, done } = (await database()).transaction('files', 'readwrite');
  const files = await store.index('conversationId').getAll(conversationId);
  await Promise.all([...files.filter(({ savedAt }) => savedAt > time).map(({ id }) => store.delete(id)), done]);
}

export async function readFile(id: string): Promise<Blob> {
  const file = await (await database()).get('files', id);
  if (!file) throw new NotFoundError('That file was deleted.');
  return file.blob;
}

export async function readBase64(id: string): Promise<string> {
  return new Uint8Array(await (await readFile(id)).arrayBuffer()).toBase64();
}

export async function readDataUrl(id: string): Promise<string> {
  return `data:${(await readFile(id)).type};base64,${await readBase64(id)}`;
}
