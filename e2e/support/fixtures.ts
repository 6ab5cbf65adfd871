import { test as base } from '@playwright/test';
import { CLIENT_PORT } from '../../shared/client-api.ts';
import { connectToWorker, EXTENSION_URL, launch } from './browser.ts';
import { serveCrm } from './crm.ts';
import { perFile } from './per-file.ts';
import { startSite } from './site.ts';

export { expect } from '@playwright/test';

export const test = base.extend({
  chromeFor: perFile(launch),
  /** One browser for the tests of a file. It keeps what they store, so they reset what they need. */
  chrome: async ({ chromeFor }, use, testInfo) => use(await chromeFor(testInfo)),

  /** A blank page of the extension, for `chrome.*` calls and ports. Pages that the test opens are closed after it. */
  extensionPage: async ({ chrome }, use) => {
    const before = new Set(chrome.pages());
    const page = await chrome.newPage();
    await page.goto(`${EXTENSION_URL}/manifest.json`);
    await use(page);
    const opened = chrome.pages().filter((other) => !before.has(other) && !other.url().includes('/sidepanel/'));
    await Promise.all(opened.map((other) => other.close()));
  },

  site: async ({ browserName: _ }, use) => {
    const site = await startSite();
    await use(site);
    site.close();
  },

  crm: async ({ site }, use) => use(serveCrm(site)),

  /** Starts a run that the test drives call by call. `answer` gets each question and returns a choice. */
  openClient: async ({ extensionPage }, use) => {
    await use(async ({ sites = ['*'], confirmAll = true, answer = () => 'nobody' } = {}) => {
      const questions = [];
      const api = await connectToWorker(extensionPage, CLIENT_PORT, async ({ runId, questionId, question }) => {
        if (!question) return;
        questions.push(question);
        const reply = await answer(question);
        await api.answer({ runId, questionId, answer: typeof reply === 'string' ? { choice: reply } : reply });
      });
      const { runId } = await api.open({ title: 'Test', sites, confirmAll });
      const attempt = (tool, args = {}) => api.call({ runId, callId: crypto.randomUUID(), tool, args });
      /** Resolves to the result's text, and rejects with it when the call fails. */
      const call = async (tool, args) => {
        const step = await attempt(tool, args);
        if (step.status !== 'done') throw new Error(step.text);
        return step.text;
      };
      return { api, runId, questions, attempt, call };
    });
  },
});
