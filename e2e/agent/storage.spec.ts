import { call } from '../support/model.ts';
import { expect, test } from '../support/panel.ts';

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
  const worker = chrome.serviceWorkers().at(-1);
  const fillDisk = () => {
    const { put } = IDBObjectStore.prototype;
    globalThis.freeDisk = () => Object.assign(IDBObjectStore.prototype, { put }) && undefined;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The disk is full', 'QuotaExceededError');
    };
  };
  model.script = [
    () => worker.evaluate(fillDisk).then(() => call('fill', { target: { name: 'Item' }, value: 'Tea' })),
    call('click', { target: { name: 'Order' } }),
    async ({ news }) => {
      await expect(panel.page.getByText('History could not be saved')).toBeVisible();
      return news.includes('could not be recorded first') ? 'I could not order.' : 'Ordered.';
    },
  ];
  try {
    await panel.ask('Order tea');
    await expect(panel.transcript).toContainText('I could not order.');
  } finally {
    await worker.evaluate(() => globalThis.freeDisk());
  }
  expect([await page.inputValue('input'), site.posts()]).toEqual(['Tea', []]);
});
