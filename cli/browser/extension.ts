import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXTENSION_ID } from '../../shared/identity.ts';
import { EXTENSION_DIR } from '../paths.ts';
import type { PipedBrowser } from './launch.ts';

const ORIGIN = `chrome-extension://${EXTENSION_ID}`;

/** The commands about service workers are only taken from a page's session. */
async function inPage(browser: PipedBrowser, work: (sessionId: string) => Promise<unknown>): Promise<void> {
  const targetId = await browser.firstPage();
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: true });
  await work(sessionId);
  await browser.send('Target.detachFromTarget', { sessionId });
}

export async function loadExtension(browser: PipedBrowser, profile: string): Promise<void> {
  // A profile keeps the worker's code until the version changes, so a new build would run with the old worker.
  // The loader names that code by its hash.
  const build = readFileSync(join(EXTENSION_DIR, 'service-worker-loader.js'), 'utf8');
  const record = join(profile, 'errand-build');
  if (!existsSync(record) || readFileSync(record, 'utf8') !== build) {
    const workers = { origin: ORIGIN, storageTypes: 'service_workers' };
    await inPage(browser, (sessionId) => browser.send('Storage.clearDataForOrigin', workers, sessionId));
    writeFileSync(record, build);
  }
  // Branded Chrome ignores --load-extension.
  await browser.send('Extensions.loadUnpacked', { path: EXTENSION_DIR });
}

/** Outside developer mode, Chrome switches off an unpacked extension that reloads, as the panel's Restart makes it do. */
export async function enterDeveloperMode(browser: PipedBrowser): Promise<void> {
  const { targetId } = await browser.send('Target.createTarget', { url: 'about:blank', background: true });
  try {
    const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: true });
    await browser.send('Page.navigate', { url: 'chrome://extensions' }, sessionId);
    const expression = 'chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })';
    await browser.send('Runtime.evaluate', { expression, awaitPromise: true }, sessionId);
  } finally {
    await browser.send('Target.closeTarget', { targetId });
  }
}

/** A worker that has crashed has no native host, and nothing else may come to start it. */
export function wakeWorker(browser: PipedBrowser): Promise<void> {
  return inPage(browser, async (sessionId) => {
    await browser.send('ServiceWorker.enable', undefined, sessionId);
    await browser.send('ServiceWorker.startWorker', { scopeURL: `${ORIGIN}/` }, sessionId);
  });
}
