import { NeedsUserError } from '../../shared/errors.ts';
import { type Folder, type ListedFile, MAX_LISTED_FILES, partsOf } from '../../shared/files.ts';
import { type FolderHandle, grantedFolder } from '../../shared/granted-folder.ts';
import type { RunRecord } from './run-records.ts';

/** The folders that clients have brought, by conversation. */
export const lentFolders = new Map<string, Folder>();

async function* filesIn(folder: FileSystemDirectoryHandle, prefix = ''): AsyncGenerator<ListedFile> {
  for await (const entry of folder.values()) {
    if (entry.name.startsWith('.')) continue;
    if (entry.kind === 'directory') yield* filesIn(entry, `${prefix}${entry.name}/`);
    else yield { path: prefix + entry.name, size: (await entry.getFile()).size };
  }
}

function pickedFolder(handle: FolderHandle): Folder {
  async function open(): Promise<FileSystemDirectoryHandle> {
    if ((await handle.queryPermission()) === 'granted') return handle;
    throw new NeedsUserError(
      `The browser has closed the folder "${handle.name}". Press its name in the side panel to open it again.`,
    );
  }
  return {
    async list() {
      const files: ListedFile[] = [];
      for await (const file of filesIn(await open())) if (files.push(file) >= MAX_LISTED_FILES) break;
      return files;
    },
    async read(path) {
      const parts = partsOf(path);
      let folder = await open();
      try {
        for (const name of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(name);
        return await (await folder.getFileHandle(parts.at(-1) ?? '')).getFile();
      } catch (error) {
        if (['NotFoundError', 'TypeMismatchError'].includes(Object(error).name)) return undefined;
        throw error;
      }
    },
  };
}

/** A client's run has the folder that the client brought, and never the one that was picked in the panel. */
export async function folderOf({
  conversationId,
  client,
}: Pick<RunRecord, 'conversationId' | 'client'>): Promise<Folder | undefined> {
  if (client !== undefined) return lentFolders.get(conversationId);
  const handle = await grantedFolder();
  return handle && pickedFolder(handle);
}
