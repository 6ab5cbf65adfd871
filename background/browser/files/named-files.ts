// The only files that tools reach: those of the conversation, and those of the granted folder.
import { NotFoundError } from '../../../shared/errors.ts';
import { checkSize, type ListedFile, partsOf } from '../../../shared/files.ts';
import { filesOf, type StoredFile, saveFile } from '../../storage/files.ts';
import { folderOf } from '../../storage/folders.ts';
import type { CallContext } from '../../tools/tool.ts';
import { fetchFile } from './fetch-file.ts';

const HOW_TO_GIVE = 'The user can attach a file or grant a folder in the side panel, or pass --files DIR.';

/** A file of the conversation hides one of the same name in the folder, as the newest hides an older one. */
export async function listNamedFiles({ run }: CallContext): Promise<ListedFile[]> {
  const own = (await filesOf(run.conversationId)).map(({ name, size }) => ({ path: name, size }));
  const inFolder = (await (await folderOf(run.record))?.list()) ?? [];
  const all = [...own, ...inFolder.sort((a, b) => a.path.localeCompare(b.path))];
  return [...Map.groupBy(all, ({ path }) => path).values()].flatMap(([first]) => first ?? []);
}

/** The browser lets no extension read what it has saved, so a download is fetched again when it is first needed. */
async function bytesOf(context: CallContext, stored: StoredFile): Promise<Blob> {
  const { name, size, blob, url } = stored;
  checkSize(name, size);
  if (blob.size === size) return blob;
  const advice = 'The user can attach it from their downloads.';
  if (!url) throw new NotFoundError(`${name} was downloaded, but the site cannot be asked for it again. ${advice}`);
  const fetched = await fetchFile(context, url);
  if (fetched.size !== size)
    throw new NotFoundError(`The site now gives something other than the ${name} that was downloaded. ${advice}`);
  await saveFile(context.run.conversationId, name, fetched);
  return fetched;
}

export async function openNamedFile(context: CallContext, path: string): Promise<File> {
  const { run } = context;
  const stored = (await filesOf(run.conversationId)).find(({ name }) => name.normalize() === path.normalize());
  if (stored) return new File([await bytesOf(context, stored)], stored.name, { type: stored.mediaType });
  const file = await (await folderOf(run.record))?.read(partsOf(path).join('/'));
  if (file) {
    checkSize(path, file.size);
    return file;
  }
  const others = (await listNamedFiles(context)).slice(0, 10).map((other) => JSON.stringify(other.path));
  throw new NotFoundError(
    `There is no file ${JSON.stringify(path)}. ${others.length > 0 ? `Some that list_files shows: ${others.join(', ')}.` : HOW_TO_GIVE}`,
  );
}
