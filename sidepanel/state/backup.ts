import type { BackupPosition } from '../../shared/backup-api.ts';
import { worker } from './worker.ts';

const PAGE_CHARACTERS = 4_000_000;

export async function exportBackup(): Promise<Blob> {
  const parts: Blob[] = [];
  let from: BackupPosition | undefined;
  do {
    const { text, next } = await worker.exportData({ from });
    parts.push(new Blob([text]));
    from = next;
  } while (from);
  return new Blob(parts, { type: 'application/x-ndjson' });
}

async function send(file: Blob, write: boolean): Promise<void> {
  let firstLine = 1;
  let pending = '';
  const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim());
  for await (const text of file.stream().pipeThrough(new TextDecoderStream())) {
    // The last line must go with `isLast`, so only what came before this piece is sent.
    const end = pending.length > PAGE_CHARACTERS ? pending.lastIndexOf('\n', pending.length - 2) : -1;
    if (end >= 0) {
      const lines = linesOf(pending.slice(0, end));
      await worker.importData({ lines, firstLine, isLast: false, write });
      firstLine += lines.length;
    }
    pending = pending.slice(end + 1) + text;
  }
  await worker.importData({ lines: linesOf(pending), firstLine, isLast: true, write });
}

/** The whole file is checked before any of it is stored. */
export async function importBackup(file: Blob): Promise<void> {
  await send(file, false);
  await send(file, true);
}
