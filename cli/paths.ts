import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The built files lie side by side in `dist-cli/`, and the extension next to that in `dist/`. */
export const builtFile = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
export const EXTENSION_DIR = builtFile('../dist');

// MCP clients start their servers with a bare environment, so no path here depends on XDG variables or TMPDIR.
export const HOME = join(homedir(), '.errand');
export const DEFAULT_PROFILE = join(HOME, 'profile');

/** Holds the path of the tools file that the native host serves. */
export const NAMED_TOOLS_FILE = join(HOME, 'tools-file');

function privateSocketDirectory(): string {
  const uid = process.getuid?.();
  // A socket's path holds about 100 bytes, which a home directory can exceed.
  const directory = `/tmp/errand-${uid}`;
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const stats = lstatSync(directory);
  if (!stats.isDirectory() || stats.uid !== uid || stats.mode & 0o077) {
    throw new Error(`${directory} must be a directory that only you can open. Remove it and try again.`);
  }
  return directory;
}

/** The socket of a profile's native host or keeper. Without a profile, it is the everyday browser's. */
export function socketOf(role: 'host' | 'keeper', profile = HOME): string {
  const name = `${createHash('sha256').update(profile).digest('hex').slice(0, 24)}.${role}`;
  return process.platform === 'win32' ? `\\\\.\\pipe\\errand-${name}` : join(privateSocketDirectory(), name);
}
