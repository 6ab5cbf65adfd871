import { open, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { ValidationError } from '../../shared/errors.ts';
import { dial } from '../bridge/sockets.ts';

/** Chromium holds `lockfile` open on Windows, and elsewhere listens where `SingletonSocket` points. */
async function isHeld(profile: string): Promise<boolean> {
  try {
    if (process.platform === 'win32') await (await open(join(profile, 'lockfile'), 'r+')).close();
    else return (await dial(await readlink(join(profile, 'SingletonSocket'))))?.destroy() !== undefined;
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EBUSY';
  }
}

/** Started on a profile that is in use, a browser would open a window in the other program and exit. */
export async function assertProfileFree(profile: string): Promise<void> {
  if (!(await isHeld(profile))) return;
  throw new ValidationError(
    `Another program is using the profile ${profile}. Close it, pass another --profile, or use --attach.`,
  );
}
