import { accessSync, constants, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, ValidationError } from '../shared/errors.ts';

export function readBytes(path: string): Buffer<ArrayBuffer> {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new ValidationError(`${path} cannot be read: ${messageOf(error)}`);
  }
}

export function readJson(path: string): unknown {
  const bytes = readBytes(path);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new ValidationError(`${path} is not JSON in UTF-8: ${messageOf(error)}`);
  }
}

/** Called before the work, so that its result is not lost to a mistyped path. */
export function checkWritable(path: string): void {
  try {
    accessSync(dirname(path), constants.W_OK);
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error('it is a directory or a device');
  } catch (error) {
    throw new ValidationError(`${path} cannot be written: ${messageOf(error)}`);
  }
}

/** One file can have several names: through a link, or in another case where the disk ignores case. */
export function isSameFile(one: string, other: string): boolean {
  const [first, second] = [one, other].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return first !== undefined && first.dev === second?.dev && first.ino === second.ino;
}

/** A reader finds the old file or the new one, never half of one. A link stays a link, and a private file private. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  writeFileSync(draft, content, { mode: old?.mode });
  renameSync(draft, target);
}
