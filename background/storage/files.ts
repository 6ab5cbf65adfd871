import type { FileRef } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import { database } from './database.ts';

export async function saveFile(conversationId: string, name: string, blob: Blob): Promise<FileRef> {
  const file = { id: crypto.randomUUID(), name, mediaType: blob.type, size: blob.size };
  await (await database()).put('files', { ...file, conversationId, blob });
  return file;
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
