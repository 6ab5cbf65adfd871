import { PANEL_PORT } from '../../shared/panel-keys.ts';
import { connectToWorker } from './browser.ts';
import { test as base } from './fixtures.ts';
import { startModel } from './model.ts';

export { expect } from '@playwright/test';

/** Talks to the worker as the panel does. `agent.answer` gets each question and returns a choice. */
export async function connectAgent(chrome, extensionPage) {
  const waiting = new Set();
  const agent = { events: [], questions: [], answer: () => 'nobody', tabId: undefined };
  const api = await connectToWorker(extensionPage, PANEL_PORT, async (event) => {
    agent.events.push(event);
    for (const check of waiting) check();
    if (event.type !== 'question') return;
    agent.questions.push(event.question);
    const reply = await agent.answer(event.question);
    const answer = typeof reply === 'string' ? { choice: reply } : reply;
    if (answer) await api.answer({ runId: event.runId, questionId: event.questionId, answer });
  });

  /** Resolves to the first matching event, from position `from` of `agent.events` on. */
  const event = (matches, from = 0) =>
    new Promise((resolve) => {
      const check = () => {
        const found = agent.events.slice(from).find(matches);
        if (found && waiting.delete(check)) resolve(found);
      };
      waiting.add(check);
      check();
    });

  async function ending(conversationId, from = 0) {
    const { entry } = await event((e) => e.conversationId === conversationId && e.entry?.type === 'end', from);
    const entries = await api.readConversation({ conversationId });
    return { ...entry, entries, steps: entries.filter(({ type, callId }) => type === 'step' && callId) };
  }

  const send = (text, options) =>
    api.send({ text, tabId: agent.tabId, includePageContext: true, enableBrowserControl: true, ...options });

  return Object.assign(agent, {
    api,
    event,
    ending,
    send,
    /** Opens the page that the user is on. */
    async open(url) {
      const page = await chrome.newPage();
      await page.goto(url);
      agent.tabId = await extensionPage.evaluate(async () =>
        Math.max(...(await globalThis.chrome.tabs.query({})).map(({ id }) => id)),
      );
      return page;
    },
    /** Resolves to the run's ending, with the conversation's `entries` and the model's `steps`. */
    async ask(text, options) {
      const from = agent.events.length;
      return ending((await send(text, options)).conversationId, from);
    },
    async resume(conversationId) {
      const from = agent.events.length;
      await api.resume({ conversationId });
      return ending(conversationId, from);
    },
  });
}

export const test = base.extend({
  model: async ({ browserName: _ }, use) => {
    const model = await startModel();
    await use(model);
    model.close();
  },

  /** The built-in agent on default settings, with the scripted `model`. `useModel` changes how it is set up. */
  agent: async ({ chrome, extensionPage, model }, use) => {
    const agent = await connectAgent(chrome, extensionPage);
    agent.useModel = (config, apiKey) => agent.api.saveModel({ model: { ...model.config, ...config }, apiKey });
    await agent.useModel();
    const { secrets } = await agent.api.saveSettings({});
    for (const { name } of secrets) await agent.api.deleteSecret({ name });
    await use(agent);
    const cleaner = await connectToWorker(extensionPage, PANEL_PORT);
    for (const { runId } of await cleaner.listRuns()) await cleaner.stop({ runId });
    await cleaner.saveSettings({});
  },
});
