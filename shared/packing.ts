// Files as they travel between contexts. The content script uses this, and must stay free of zod's weight.
import type { SentFile } from './sent-file.ts';

export async function pack(file: File): Promise<SentFile> {
  return { name: file.name, mediaType: file.type, base64: new Uint8Array(await file.arrayBuffer()).toBase64() };
}

export function unpack({ name, mediaType, base64 }: SentFile): File {
  return new File([Uint8Array.fromBase64(base64)], name, { type: mediaType });
}
