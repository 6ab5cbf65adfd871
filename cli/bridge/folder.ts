// The folder of `--files`: the only place on disk that a run can read from or save to.
import { realpathSync, statSync } from 'node:fs';
import { readdir, readFile, realpath, stat, writeFile } from 'node:fs/promises';
import { basename, join, parse, relative } from 'node:path';
import mime from 'mime';
import type { ClientListener } from '../../shared/client-api.ts';
import { ValidationError } from '../../shared/errors.ts';
import { checkSize, type ListedFile, MAX_LISTED_FILES, partsOf } from '../../shared/files.ts';

type FolderListener = Required<Pick<ClientListener, 'listFolder' | 'readFromFolder' | 'saveToFolder'>>;

export function serveFolder(given: string): FolderListener {
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory())
    throw new ValidationError(`--files needs a folder, and ${given} is none.`);
  const root = realpathSync(given);

  /** A link is followed only as far as a file that could be named directly. */
  async function locate(path: string): Promise<{ real: string; size: number } | undefined> {
    const written = join(root, ...partsOf(path));
    const spellings = [written, written.normalize('NFC'), written.normalize('NFD')];
    const real = await Promise.any(spellings.map((spelling) => realpath(spelling))).catch(() => undefined);
    if (!real) return undefined;
    try {
      partsOf(relative(root, real));
    } catch {
      throw new ValidationError(`${JSON.stringify(path)} is a link that leads outside the granted files.`);
    }
    const stats = await stat(real);
    return stats.isFile() ? { real, size: stats.size } : undefined;
  }

  async function listFolder(): Promise<ListedFile[]> {
    const files: ListedFile[] = [];
    const folders = [''];
    for (const folder of folders) {
      for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
        const path = folder + entry.name;
        if (entry.name.startsWith('.')) continue;
        if (entry.isDirectory()) folders.push(`${path}/`);
        const file = await locate(path).catch(() => undefined);
        if (file && files.push({ path, size: file.size }) >= MAX_LISTED_FILES) return files;
      }
    }
    return files;
  }

  return {
    listFolder,
    async readFromFolder(path) {
      const file = await locate(path);
      if (!file) return undefined;
      checkSize(path, file.size);
      const name = partsOf(path).at(-1) ?? path;
      return { name, mediaType: mime.getType(name) ?? '', base64: await readFile(file.real, 'base64') };
    },
    async saveToFolder({ name: wanted, base64 }) {
      const { name, ext } = parse(basename(partsOf(wanted).join('/')));
      for (let copy = 1; ; copy++) {
        const free = `${name}${copy > 1 ? ` (${copy})` : ''}${ext}`;
        try {
          await writeFile(join(root, free), base64, { encoding: 'base64', flag: 'wx' });
          return free;
        } catch (error) {
          if (Object(error).code !== 'EEXIST') throw error;
        }
      }
    },
  };
}
