import { peopleTable } from '../support/crm.ts';
import { survivesEverything } from '../support/hard-batch.ts';
import { follow, killWorker } from '../support/worker.ts';
import { expect, test } from './batch-fixtures.ts';

test('a row whose tab closes gets one more try, with no model, unless it has sent something', async ({
  crm,
  extensionPage,
  model,
  runBatch,
  site,
}) => {
  const closeTab = () =>
    extensionPage.evaluate(async (url) => {
      const tabs = await chrome.tabs.query({});
      await chrome.tabs.remove(tabs.find((tab) => [tab.url, tab.pendingUrl].includes(url)).id);
    }, crm.url);
  const closings = [true, false, true, true, false, false];
  site.serve(async (_, response) => {
    if (closings.shift()) await closeTab();
    response.end(`<form method="post" action="/contacts">${crm.form}</form>`);
  }, '/new');
  crm.onSubmit = ({ name }) => (name === 'Person 2' ? closeTab() : undefined);
  const { statuses } = await runBatch({ table: peopleTable(4) });
  expect(await statuses()).toEqual(['done', 'failed', 'unknown', 'done']);
  expect([crm.names(), closings, model.requests]).toEqual([['Person 0', 'Person 2', 'Person 3'], [], []]);
});

test('a worker that Chrome is stopping does not blame a row for it', async ({
  agent,
  chrome: context,
  crm,
  extensionPage,
  flows,
}) => {
  const worker = context.serviceWorkers().at(-1);
  // A real one is in this state for a few milliseconds, in about one stop of thirty.
  await worker.evaluate(() => {
    const refuse = () => Promise.reject(new Error('No SW'));
    chrome.tabs.create = chrome.windows.create = () => {
      chrome.runtime.getPlatformInfo = () => {
        globalThis.hasAsked = true;
        return refuse();
      };
      return refuse();
    };
  });
  agent.answer = () => 'allow';
  const plan = { table: peopleTable(2) };
  const { conversationId } = await agent.api.startBatch({ workflowId: await flows.save(crm.workflow), plan });
  await expect.poll(() => worker.evaluate(() => globalThis.hasAsked)).toBe(true);
  expect((await agent.api.readBatch({ conversationId })).rows).toMatchObject([
    { status: 'running' },
    { status: 'pending' },
  ]);
  await killWorker(extensionPage);
  expect((await follow(context, extensionPage, conversationId, () => 'allow')).text).toBe('2 done.');
  expect(crm.names()).toEqual(['Person 0', 'Person 1']);
});

test('20 rows outlive ten dead workers, two dead browsers and a sign-out, and none is sent twice', async ({ site }) => {
  test.setTimeout(180_000);
  await survivesEverything(site, 20);
});
