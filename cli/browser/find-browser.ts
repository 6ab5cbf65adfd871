import { globSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import which from 'which';

const { LOCALAPPDATA = '', PROGRAMFILES = '', 'PROGRAMFILES(X86)': PROGRAMFILES_X86 = '' } = process.env;

function installedBrowsers(): string[] {
  if (process.platform === 'darwin') {
    const names = ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser'];
    return names.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
  }
  if (process.platform === 'win32') {
    return [
      'Google/Chrome/Application/chrome.exe',
      'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
      'BraveSoftware/Brave-Browser/Application/brave.exe',
    ].flatMap((path) => [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA].map((root) => join(root, path)));
  }
  return ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge', 'brave-browser'];
}

export function playwrightFolder(): string {
  const caches: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(homedir(), 'Library/Caches'),
    win32: LOCALAPPDATA,
  };
  const cache = caches[process.platform] ?? (process.env.XDG_CACHE_HOME || join(homedir(), '.cache'));
  return process.env.PLAYWRIGHT_BROWSERS_PATH || join(cache, 'ms-playwright');
}

function playwrightBrowser(): string | undefined {
  const cwd = resolve(playwrightFolder());
  return globSync('chromium-*/*/{chrome,chrome.exe,*.app/Contents/MacOS/*}', { cwd })
    .map((path) => join(cwd, path))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .at(-1);
}

/** An installed Chrome, Chromium, Edge or Brave, or else the Chromium that Playwright downloaded. */
export function findBrowser(): string | undefined {
  for (const candidate of installedBrowsers()) {
    const path = which.sync(candidate, { nothrow: true });
    if (path) return path;
  }
  return playwrightBrowser();
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
