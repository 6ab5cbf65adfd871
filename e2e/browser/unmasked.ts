// A browser with a real window and nothing attached to its pages. Playwright would hide how dialogs, background tabs
// and the worker really behave.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '../../cli/browser/find-browser.ts';
import { PipedBrowser } from '../../cli/browser/launch.ts';
import { CLIENT_PORT } from '../../shared/client-api.ts';
import { connect } from '../../shared/rpc.ts';
import { DIST, EXTENSION_URL, LOOPBACK_ONLY } from '../support/browser.ts';
import { startDisplay } from '../support/display.ts';
import { perFile } from '../support/per-file.ts';
import { test as base, expect, uidOf } from './driver.ts';

export { expect, uidOf };

export async function startUnmasked(args = []) {
  const display = process.platform === 'linux' ? await startDisplay() : undefined;
  const profile = mkdtempSync(join(tmpdir(), 'errand-unmasked-'));
  const browser = new PipedBrowser({
    executable: findBrowser(),
    profile,
    headless: false,
    args: [
      LOOPBACK_ONLY,
      '--window-position=0,0',
      '--window-size=1280,900',
      '--password-store=basic',
      ...args,
      'about:blank',
    ],
    env: display && { DISPLAY: display.DISPLAY },
  });
  await browser.send('Extensions.loadUnpacked', { path: DIST });
  const { targetId } = await browser.send('Target.createTarget', { url: `${EXTENSION_URL}/manifest.json` });
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: true });

  /** Runs a function in a page of the extension. */
  async function inExtension(work, argument?) {
    const call = { expression: `(${work})(${JSON.stringify(argument)})`, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await browser.send('Runtime.evaluate', call, sessionId);
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }
  await expect
    .poll(() =>
      inExtension(async () => (await navigator.serviceWorker.getRegistration()).active.state === 'activated').catch(
        () => false,
      ),
    )
    .toBe(true);

  async function openPort(name, onEvent = () => {}) {
    const key = crypto.randomUUID();
    await inExtension(
      ([key, name]) => {
        const port = chrome.runtime.connect({ name });
        const start = (queue) => port.onMessage.addListener((message) => queue.enqueue(message));
        globalThis[key] = { port, inbox: new ReadableStream({ start }).getReader() };
      },
      [key, name],
    );
    const relay = async (listener) => {
      for (;;) listener(await inExtension(async (key) => (await globalThis[key].inbox.read()).value, key));
    };
    const post = (message) =>
      inExtension(([key, message]) => globalThis[key].port.postMessage(message), [key, message]);
    return connect({ post, onMessage: (listener) => void relay(listener).catch(() => {}), onClose() {} }, { onEvent });
  }

  async function openRun(answer = 'nobody') {
    const api = await openPort(
      CLIENT_PORT,
      ({ runId, questionId, question }) => question && api.answer({ runId, questionId, answer: { choice: answer } }),
    );
    const { runId } = await api.open({ title: 'Test', sites: ['*'], confirmAll: true });
    const attempt = (tool, args = {}) => api.call({ runId, callId: crypto.randomUUID(), tool, args });
    const call = async (tool, args?) => {
      const { status, text } = await attempt(tool, args);
      if (status !== 'done') throw new Error(text);
      return text;
    };
    const tabId = async () => (await attempt('list_pages')).data.find(({ current }) => current).pageId;
    return { attempt, call, tabId, stop: () => api.stop({ runId }) };
  }

  return {
    browser,
    DISPLAY: display?.DISPLAY,
    inExtension,
    openRun,
    /** The text of a tab's element, read without the debugger. */
    textOf: (tabId, selector = '#out') =>
      inExtension(
        async ([tabId, selector]) => {
          const func = (selector) =>
            document.querySelector(selector).value ?? document.querySelector(selector).textContent;
          return (await chrome.scripting.executeScript({ target: { tabId }, func, args: [selector] }))[0].result;
        },
        [tabId, selector],
      ),
    isAttached: (tabId) =>
      inExtension(
        async (id) => (await chrome.debugger.getTargets()).some((target) => target.tabId === id && target.attached),
        tabId,
      ),
    frontTab: () => inExtension(async () => (await chrome.tabs.query({ active: true }))[0].id),
    async close() {
      await browser.close();
      display?.close();
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export const test = base.extend({
  realFor: perFile(startUnmasked),
  real: async ({ realFor }, use, testInfo) => use(await realFor(testInfo)),

  /** Opens an inline page in a new run. `out` is the text of the page's #out. */
  visit: async ({ real, site }, use) => {
    const runs = [];
    const tabsNow = () => real.inExtension(async () => (await chrome.tabs.query({})).map(({ id }) => id));
    const before = await tabsNow();
    await use(async (route, answer) => {
      const run = await real.openRun(answer);
      runs.push(run);
      const seen = await run.call('navigate_page', { url: site.serve(route) });
      const tab = await run.tabId();
      return { ...run, seen, tab, uid: (words) => uidOf(seen, words), out: () => real.textOf(tab) };
    });
    for (const run of runs) await run.stop();
    const opened = (await tabsNow()).filter((id) => !before.includes(id));
    await real.inExtension((ids) => void chrome.tabs.remove(ids), opened);
  },
});
