import { resolve } from 'node:path';
import { chromium } from 'playwright';
import { findBrowser } from '../../cli/browser/find-browser.ts';
import { EXTENSION_ID } from '../../shared/identity.ts';
import { connect } from '../../shared/rpc.ts';

export const DIST = resolve(import.meta.dirname, '../../dist');
export const EXTENSION_URL = `chrome-extension://${EXTENSION_ID}`;

/** Gives real cross-site frames, and keeps every request on loopback. */
export const LOOPBACK_ONLY =
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1';

export async function launch({ profile = '', args = [], extension = DIST, ...options } = {}) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    viewport: null,
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [LOOPBACK_ONLY, '--window-size=1280,900', '--enable-unsafe-extension-debugging', ...args],
    ...options,
  });
  // Playwright dismisses every dialog unless someone listens.
  context.on('dialog', () => {});
  if (args.includes(`--load-extension=${DIST}`)) return context;
  // Branded Chrome ignores --load-extension.
  const session = await context.browser().newBrowserCDPSession();
  await session.send('Extensions.loadUnpacked', { path: extension });
  return context;
}

/** Opens one of the worker's ports from an extension page, and returns its methods. */
export async function connectToWorker(page, name, onEvent = () => {}) {
  const key = `port_${crypto.randomUUID().replaceAll('-', '')}`;
  let receive: (message: unknown) => void;
  let close: () => void;
  await page.exposeFunction(`${key}_receive`, (message) => (message ? receive(message) : close()));
  await page.evaluate(
    ([key, name]) => {
      globalThis[key] = chrome.runtime.connect({ name });
      globalThis[key].onMessage.addListener((message) => globalThis[`${key}_receive`](message));
      globalThis[key].onDisconnect.addListener(() => globalThis[`${key}_receive`]());
    },
    [key, name],
  );
  const channel = {
    post: (message) => page.evaluate(([key, message]) => globalThis[key].postMessage(message), [key, message]),
    onMessage: (listener) => {
      receive = listener;
    },
    onClose: (listener) => {
      close = listener;
    },
  };
  return connect(channel, { onEvent });
}
