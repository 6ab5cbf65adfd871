import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { EXTENSION_ID } from '../../shared/identity.ts';
import { HOST_NAME } from '../../shared/native-messages.ts';
import { builtFile, HOME } from '../paths.ts';

/** Where each browser keeps its data on Linux and macOS, and its registry key on Windows. */
const BROWSERS = [
  { name: 'Chrome', linux: 'google-chrome', darwin: 'Google/Chrome', win32: 'Google\\Chrome' },
  { name: 'Chromium', linux: 'chromium', darwin: 'Chromium', win32: 'Chromium' },
  { name: 'Edge', linux: 'microsoft-edge', darwin: 'Microsoft Edge', win32: 'Microsoft\\Edge' },
  {
    name: 'Brave',
    linux: 'BraveSoftware/Brave-Browser',
    darwin: 'BraveSoftware/Brave-Browser',
    win32: 'BraveSoftware\\Brave-Browser',
  },
];

/** A browser has no PATH to find Node on, and cannot pass a script as an argument. */
function writeLauncher(directory: string): string {
  const words = [process.execPath, builtFile('host.js')];
  const isWindows = process.platform === 'win32';
  const path = join(directory, isWindows ? 'errand-host.cmd' : 'errand-host');
  const script = isWindows
    ? `@echo off\r\nchcp 65001 >nul\r\n${words.map((word) => `"${word.replaceAll('%', '%%')}"`).join(' ')}\r\n`
    : `#!/bin/sh\nexec ${words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ')}\n`;
  writeFileSync(path, script, { mode: 0o700 });
  return path;
}

function writeManifest(dataDirectory: string): string {
  const directory = join(dataDirectory, 'NativeMessagingHosts');
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const manifest = {
    name: HOST_NAME,
    description: 'Connects the errand command to the Errand extension',
    path: writeLauncher(directory),
    type: 'stdio',
    allowed_origins: [`chrome-extension://${EXTENSION_ID}/`],
  };
  const path = join(directory, `${HOST_NAME}.json`);
  writeFileSync(path, JSON.stringify(manifest, null, 2));
  return path;
}

function registerOnWindows(key: string): string {
  const path = `HKCU\\Software\\${key}\\NativeMessagingHosts\\${HOST_NAME}`;
  execFileSync('reg', ['add', path, '/ve', '/t', 'REG_SZ', '/d', writeManifest(HOME), '/f'], { stdio: 'ignore' });
  return path;
}

/** Registers the host for this user's everyday browsers, or for one profile. Returns where it was written. */
export function registerHost(profile?: string): { name: string; place: string }[] {
  // Windows looks only in the registry, whatever the profile.
  if (process.platform === 'win32')
    return BROWSERS.map(({ name, win32 }) => ({ name, place: registerOnWindows(win32) }));
  if (profile) return [{ name: 'Profile', place: writeManifest(profile) }];
  return BROWSERS.map(({ name, linux, darwin }) => {
    const directory =
      process.platform === 'darwin'
        ? join(homedir(), 'Library/Application Support', darwin)
        : join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), linux);
    return { name, place: writeManifest(directory) };
  });
}
