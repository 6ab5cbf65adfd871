import { connectAgent } from '../support/agent.ts';
import { call, silence } from '../support/model.ts';
import { expect, test } from '../support/panel.ts';
import { killWorker } from '../support/worker.ts';

/** `fill` makes the worker's writes fail, until the disk is disposed of. */
function diskOf(chrome) {
  const worker = chrome.serviceWorkers().at(-1);
  return {
    fill: () =>
      worker.evaluate(() => {
        const { put } = IDBObjectStore.prototype;
        globalThis.freeDisk = () => Object.assign(IDBObjectStore.prototype, { put }) && undefined;
        IDBObjectStore.prototype.put = () => {
          throw new DOMException('The disk is full', 'QuotaExceededError');
        };
      }),
    [Symbol.asyncDispose]: () => worker.evaluate(() => globalThis.freeDisk()),
  };
}

test('a full disk warns and does not end the task, but no commit goes unrecorded', async ({
  chrome,
  model,
  panel,
  agent,
  site,
}) => {
  const page = await agent.open(
    site.serve('<form method="post"><input aria-label="Item"><button>Order</button></form>'),
  );
  await agent.api.saveSettings({ permissionMode: 'dont-ask' });
  await using disk = diskOf(chrome);
  model.script = [
    () => disk.fill().then(() => call('fill', { target: { name: 'Item' }, value: 'Tea' })),
    call('click', { target: { name: 'Order' } }),
    async ({ news }) => {
      await expect(panel.page.getByText('History could not be saved')).toBeVisible();
      return news.includes('could not be recorded first') ? 'I could not order.' : 'Ordered.';
    },
  ];
  await panel.ask('Order tea');
  await expect(panel.transcript).toContainText('I could not order.');
  expect([await page.inputValue('input'), site.posts()]).toEqual(['Tea', []]);
});

test('a task that was stopped on a full disk stays stopped', async ({ chrome, extensionPage, model, agent }) => {
  const asked = silence(model);
  await agent.send('Empty my inbox');
  await asked;
  const [{ runId, conversationId }] = await agent.api.listRuns();
  {
    await using disk = diskOf(chrome);
    await disk.fill();
    await agent.api.stop({ runId });
    await agent.ending(conversationId);
  }
  model.script = () => 'Hello.';
  // The second life has forgotten what was only in memory, as after a restart of the browser.
  for (const life of [1, 2]) {
    await killWorker(extensionPage);
    const next = await connectAgent(chrome, extensionPage);
    await next.ask(`Greeting ${life}`);
    expect(await next.api.readConversation({ conversationId })).toMatchObject([{ text: 'Empty my inbox' }]);
    await extensionPage.evaluate(() => globalThis.chrome.storage.session.clear());
  }
  expect(model.requests).toHaveLength(3);
});
