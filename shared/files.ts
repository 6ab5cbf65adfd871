// Named files: what they may weigh, and where they may come from.
import { ValidationError } from './errors.ts';

/** In base64 this still fits one of the browser's messages. */
export const MAX_FILE_BYTES = 32 * 2 ** 20;
export const MAX_LISTED_FILES = 5000;

export interface ListedFile {
  /** With `/` between folders. */
  path: string;
  size: number;
}

/** A folder that the user granted. Hidden files, whose names start with a dot, are not part of it. */
export interface Folder {
  list(): Promise<ListedFile[]>;
  /** Undefined if there is no such file. */
  read(path: string): Promise<File | undefined>;
  /** Never overwrites. Resolves to the name that the file got. */
  save?(file: File): Promise<string>;
}

export function describeSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} kB` : `${Number((bytes / 2 ** 20).toFixed(1))} MB`;
}

/** The name, numbered if it is taken. Every pasted picture is called the same. */
export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let copy = 2; taken.includes(name); copy++)
    name = wanted.replace(/(?: \(\d{1,3}\))?(\.[^.]*)?$/, ` (${copy})$1`);
  return name;
}

export function checkSize(what: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new ValidationError(`${what}: ${describeSize(bytes)} is over the limit of ${describeSize(MAX_FILE_BYTES)}.`);
}

/** The folders and the name in a path, which must stay inside the granted folder. */
export function partsOf(path: string): string[] {
  const parts = path.replace(/^\.[/\\]/, '').split(/[/\\]/);
  if (parts.some((part) => part === '' || part.startsWith('.') || /^[a-z]:$|\0/i.test(part)))
    throw new ValidationError(
      `${JSON.stringify(path)} is outside the granted files, or hidden. Use a name as list_files gives it.`,
    );
  return parts;
}
