import type { FileRef } from '../../shared/entries.ts';
import { fitPicture } from '../../shared/fit-picture.ts';
import type { Run } from '../runs/run.ts';
import { saveFile } from '../storage/files.ts';
import { folderOf } from '../storage/folders.ts';

/** Stores a message's files. Resolves to the pictures among them, in a size that a model takes. */
export async function storeAttachments({ conversationId }: Run, files: File[]): Promise<FileRef[]> {
  const pictures: FileRef[] = [];
  for (const file of files) {
    await saveFile(conversationId, file.name, file);
    const picture = file.type.startsWith('image/') && (await fitPicture(file).catch(() => undefined));
    if (picture) pictures.push(await saveFile(conversationId, file.name, picture, { isPreview: true }));
  }
  return pictures;
}

export async function describeFiles(run: Run, attached: string[]): Promise<string> {
  const names = attached.map((name) => JSON.stringify(name)).join(', ');
  const folder = (await folderOf(run.record)) ? '. A folder is granted: see list_files' : '';
  return `${names && `. Attached, for read_file and attach_file: ${names}`}${folder}`;
}
