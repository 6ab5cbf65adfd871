// 5,000 steps over 50 conversations: whether the worker's heap grows, and whether a tab stays attached.
import { connectAgent } from '../e2e/support/agent.ts';
import { launch } from '../e2e/support/browser.ts';
import { startModel } from '../e2e/support/model.ts';
import { extensionPageIn } from '../e2e/support/panel.ts';
import { startSite } from '../e2e/support/site.ts';
import { watchHeap } from './heap.ts';

const CONVERSATIONS = 50;
const TURNS = 25;
const MAX_GROWTH = 0.2;

const [chrome, model, site] = await Promise.all([launch(), startModel(), startSite()]);
const page = await extensionPageIn(chrome);
const agent = await connectAgent(chrome, page);
await agent.api.saveModel({ model: model.config });
await agent.api.saveSettings({ ...(await agent.api.getSettings()).settings, maxLoops: TURNS + 1 });
const heap = await watchHeap(chrome);
await agent.open(
  site.serve('<input aria-label="Note"><button onclick="n.append(Date.now(), \' \')">Add</button><p id="n">'),
);

const turnOf = (turn: number): object => ({
  calls: [
    { tool: 'fill', args: { target: { name: 'Note' }, value: `Note ${turn}` } },
    { tool: 'click', args: { target: { name: 'Add' } } },
    { tool: 'take_snapshot' },
    { tool: 'calculate', args: { expression: `${turn} + 1` } },
  ],
});

const sizes: number[] = [];
let steps = 0;
for (let conversation = 1; conversation <= CONVERSATIONS; conversation++) {
  model.script = [...Array.from({ length: TURNS }, (_, turn) => turnOf(turn)), 'Done.'];
  const ending = await agent.ask('Take notes');
  if (ending.status !== 'done') throw new Error(ending.text);
  steps += ending.steps.filter(({ status }) => status === 'done').length;
  [agent.events.length, model.requests.length, model.server.requests.length] = [0, 0, 0];
  if (conversation !== CONVERSATIONS / 10 && conversation !== CONVERSATIONS) continue;
  sizes.push(await heap());
  console.log(`The worker's heap at step ${steps}: ${sizes.at(-1).toFixed(2)} MB`);
}

// Playwright is attached to every tab too, so only a command tells whether the extension is.
const attached = await page.evaluate(async () => {
  const tabs = await globalThis.chrome.tabs.query({});
  const tries = tabs.map(({ id: tabId }) => globalThis.chrome.debugger.sendCommand({ tabId }, 'Page.enable'));
  return (await Promise.allSettled(tries)).filter(({ status }) => status === 'fulfilled').length;
});
const growth = sizes[1] / sizes[0] - 1;
console.log(`Growth: ${(growth * 100).toFixed(1)}%. Tabs still attached: ${attached}.`);
if (growth > MAX_GROWTH || attached > 0) process.exitCode = 1;
model.close();
site.close();
await chrome.close();
