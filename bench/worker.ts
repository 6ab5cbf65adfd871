// How soon a stopped worker answers the panel.
import { launch } from '../e2e/support/browser.ts';
import { extensionPageIn } from '../e2e/support/panel.ts';
import { killWorker } from '../e2e/support/worker.ts';
import { PANEL_PORT } from '../shared/panel-keys.ts';
import { median, report } from './measure.ts';

const ROUNDS = 15;

const chrome = await launch();
const page = await extensionPageIn(chrome);
const starts: number[] = [];
while (starts.length < ROUNDS) {
  await killWorker(page);
  const ms = await page.evaluate<number | undefined>(`new Promise((resolve) => {
      const startedAt = performance.now();
      const port = chrome.runtime.connect({ name: '${PANEL_PORT}' });
      port.onMessage.addListener(({ t }) => t === 's' && resolve(performance.now() - startedAt));
      port.onDisconnect.addListener(() => resolve());
      port.postMessage({ t: 'q', i: 'first', m: 'getSettings', a: [] });
    })`);
  // A port that reached the worker as it died gets no answer.
  if (ms !== undefined) starts.push(ms);
}
await chrome.close();
report([['From waking a stopped worker to its first answer', median(starts), 100]]);
