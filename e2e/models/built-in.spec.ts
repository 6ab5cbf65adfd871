import { connectAgent, expect } from '../support/agent.ts';
import { EXTENSION_URL, launch } from '../support/browser.ts';
import { test } from '../support/fixtures.ts';
import { block } from '../support/model.ts';

// No test machine has the model itself, so a script stands behind Chrome's Prompt API.
function installPromptApi(replies) {
  globalThis.LanguageModel = {
    availability: async () => 'available',
    create: async ({ initialPrompts } = {}) =>
      Object.assign(new EventTarget(), {
        contextWindow: 9216,
        destroy() {},
        promptStreaming(input) {
          globalThis.lastPrompt = [...initialPrompts, { role: 'user', content: input }];
          return new Blob([replies.shift()]).stream().pipeThrough(new TextDecoderStream());
        },
      }),
  };
}

test('Chrome’s built-in model is the default where it is available, and acts through blocks', async () => {
  const chrome = await launch();
  try {
    const page = await chrome.newPage();
    await page.goto(`${EXTENSION_URL}/manifest.json`);
    const agent = await connectAgent(chrome, page);
    expect((await agent.ask('Hello')).text).toMatch(/^No model is set up/);

    const [worker] = chrome.serviceWorkers();
    await worker.evaluate(installPromptApi, [block('ask_user', { question: 'Which colour?' }), 'Blue.']);
    expect((await agent.api.getSettings()).settings.model.provider).toBe('chrome');
    agent.answer = () => ({ choice: 'reply', text: 'blue' });
    expect(await agent.ask('Ask me')).toMatchObject({ status: 'done', text: 'Blue.' });
    const prompt = await worker.evaluate(() => globalThis.lastPrompt);
    expect(prompt.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
  } finally {
    await chrome.close();
  }
});
