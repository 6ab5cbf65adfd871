// How soon the real side panel can be typed in, how soon a long conversation is on screen, and how soon a search shows.
import { setTimeout as sleep } from 'node:timers/promises';
import { connectAgent } from '../e2e/support/agent.ts';
import { launch } from '../e2e/support/browser.ts';
import { chunk, sse, startModel } from '../e2e/support/model.ts';
import { extensionPageIn, openPanel } from '../e2e/support/panel.ts';
import { storeConversation } from '../e2e/support/stored-conversation.ts';
import { median, report } from './measure.ts';

const ROUNDS = 9;

process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';
const context = await launch();
const page = await extensionPageIn(context);
const first = await openPanel(page);
await first.button('Back').waitFor();
await first.close();
await storeConversation(page, 'A long talk', 2000);

const ready: number[] = [];
const opened: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  const panel = await openPanel(page);
  await panel.button('Back').click();
  ready.push(await panel.page.evaluate('performance.getEntriesByName("ready")[0].startTime'));
  await panel.button('History').click();
  const row = await panel.page.getByRole('button', { name: /^A long talk/ }).elementHandle();
  opened.push(
    await row.evaluate(async (button: HTMLElement) => {
      const startedAt = performance.now();
      button.click();
      while (!document.body.textContent.includes('Answer 2000')) await new Promise(requestAnimationFrame);
      return performance.now() - startedAt;
    }),
  );
  await panel.button('New chat').click();
  await panel.close();
}

/** The share of frames that come late while an answer streams into the long conversation, 100 words a second. */
async function droppedFrames(): Promise<number> {
  const [model, agent] = await Promise.all([startModel(), connectAgent(context, page)]);
  await agent.api.saveModel({ model: { ...model.config, contextTokens: 1_000_000 } });
  async function raw(response): Promise<void> {
    for (let word = 1; word <= 500; word++) {
      response.write(sse(chunk({ content: word % 40 ? `word${word} ` : '**end**.\n\n' })));
      await sleep(10);
    }
    response.end(`${sse(chunk({ content: 'Finis.' }, 'stop'))}data: [DONE]\n\n`);
  }
  model.script = [{ raw }];
  const panel = await openPanel(page);
  await panel.button('History').click();
  await panel.page.getByRole('button', { name: /^A long talk/ }).click();
  await panel.ask('Go on');
  const share = await panel.page.evaluate(async () => {
    while (!document.body.textContent.includes('word1 ')) await new Promise(requestAnimationFrame);
    const startedAt = await new Promise<number>(requestAnimationFrame);
    let [frames, now] = [0, startedAt];
    for (; now - startedAt < 4000; frames++) now = await new Promise<number>(requestAnimationFrame);
    return 1 - frames / Math.round((now - startedAt) / (1000 / 60));
  });
  await panel.ending();
  await panel.button('New chat').click();
  await panel.close();
  model.close();
  return share;
}

const dropped = await droppedFrames();

await storeConversation(page, 'An older talk', 10, 5000);
const panel = await openPanel(page);
await panel.button('History').click();
const searched: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  // Nothing has the first, so every text is read to its end. Everything has the second.
  for (const [query, sign] of [
    ['高铁', 'No conversation has'],
    ['more words', '…'],
  ]) {
    await panel.page.getByRole('searchbox').selectText();
    const ms = await panel.page.evaluate(
      async ([query, sign = '']) => {
        const startedAt = performance.now();
        document.execCommand('insertText', false, query);
        while (!document.body.textContent.includes(sign)) await new Promise(requestAnimationFrame);
        return performance.now() - startedAt;
      },
      [query, sign],
    );
    searched.push(ms);
  }
}
await context.close();

report([
  ['From the start of the panel’s load to the cursor in the box', median(ready), 150],
  ['Opening a conversation of 2,000 messages', median(opened), 200],
  ['Of 100 frames while an answer streams into it, those dropped', dropped * 100, 0],
  ['The first search of 5,000 new conversations, which indexes them', searched[0] ?? 0],
  ['A search that finds none of them', median(searched.filter((_, at) => at % 2 === 0)), 100],
  ['A search that finds all of them', median(searched.filter((_, at) => at % 2 === 1)), 100],
]);
