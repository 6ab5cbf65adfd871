import type { ChatOptions } from '../../shared/chat-options.ts';
import type { Entry, FileRef } from '../../shared/entries.ts';
import { freeName } from '../../shared/files.ts';
import { fitPicture } from '../../shared/fit-picture.ts';
import type { Run } from '../runs/run.ts';
import { filesOf, saveFile } from '../storage/files.ts';
import { folderOf } from '../storage/folders.ts';
import type { Scope } from '../tools/tool.ts';
import type { Transcript } from './transcript.ts';

/** A file would hide an earlier one of its name, which it may do only to one that it is to replace. */
export async function withFreeNames(run: Run, files: File[], replaceable: string[] = []): Promise<File[]> {
  if (files.length === 0) return files;
  const taken = (await filesOf(run.conversationId))
    .map(({ name }) => name)
    .filter((name) => !replaceable.includes(name));
  return files.map((file) => {
    const name = freeName(file.name, taken);
    taken.push(name);
    return new File([file], name, { type: file.type });
  });
}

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

export const listNames = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(', ');

export async function describeFiles(run: Run, attached: string[], options: ChatOptions): Promise<string> {
  const names = listNames(attached);
  if (!options.enableBrowserControl) return names && `. Attached: ${names}`;
  const folder = (await folderOf(run.record)) ? '. A folder is granted: see list_files' : '';
  return `${names && `. Attached, for read_file and attach_file: ${names}`}${folder}`;
}

/** Only of the messages that await an answer: an earlier file may have been for uploading, and not for the model. */
function unreadAttachments(entries: readonly Entry[]): Set<string> {
  const unread = new Set<string>();
  for (const entry of entries) {
    if (entry.type === 'assistant') unread.clear();
    if (entry.type === 'user') {
      for (const name of entry.attached ?? []) unread.add(name);
      for (const picture of entry.files) unread.delete(picture.name);
    } else if (entry.type === 'step' && entry.tool === 'read_file' && entry.error !== 'AbortError') {
      unread.delete(Object(entry.args).path);
    }
  }
  return unread;
}

/** A model without tools cannot open a file, so it is given the first part of each. */
export async function readAttachments(scope: Scope, { entries }: Transcript, options: ChatOptions): Promise<void> {
  if (options.enableBrowserControl) return;
  for (const path of unreadAttachments(entries)) entries.push(await scope.execute('read_file', { path }));
}
