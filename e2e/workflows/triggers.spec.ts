import { expect, sleepThrough, test } from '../support/workflow-fixtures.ts';
import { chain, node, tool } from '../support/workflows.ts';

const DAY_MS = 86_400_000;
const badge = (page) => page.evaluate(() => chrome.action.getBadgeText({}));

const daily = (agent, workflowId, input) =>
  agent.api.setTriggers({ workflowId, triggers: { schedule: { cron: '0 0 1 1 *', input } } });

test('a schedule sets an alarm, and a bad one is refused', async ({ agent, extensionPage, flows }) => {
  const workflowId = await flows.save(chain([]));
  await expect(agent.api.setTriggers({ workflowId, triggers: { schedule: { cron: '61 * * * *' } } })).rejects.toThrow(
    'is not a schedule',
  );
  await daily(agent, workflowId);
  const newYear = new Date(new Date().getFullYear() + 1, 0, 1).getTime();
  await expect
    .poll(() => extensionPage.evaluate(() => chrome.alarms.getAll()))
    .toMatchObject([{ scheduledTime: newYear }]);
});

test('missed times make one catch-up run, and a badge that stays until it is seen', async ({
  agent,
  chrome,
  extensionPage,
  flows,
  site,
}) => {
  const workflowId = await flows.save(
    chain([tool('open', 'navigate_page', { url: `${site.serve('Hello')}?by={{input.by}}` })]),
  );
  await flows.run(workflowId, { by: 'hand' });
  await daily(agent, workflowId, { by: 'clock' });
  const { api } = await sleepThrough(chrome, extensionPage, workflowId, 800 * DAY_MS);
  await expect.poll(() => site.requests.map(({ query }) => query).filter(Boolean)).toEqual(['?by=hand', '?by=clock']);
  await expect.poll(() => badge(extensionPage)).toBe('1');
  const [notice] = await api.listNotices();
  expect([notice.kind, (await api.listWorkflows())[0].runs.length]).toEqual(['missed', 2]);
  await api.readConversation(notice);
  await expect.poll(() => badge(extensionPage)).toBe('');
});

test('a scheduled run that fails, or waits for an answer, says so', async ({ agent, chrome, extensionPage, flows }) => {
  const failing = await flows.save(chain([node('a', 'VARIABLE', { name: 'x', value: '{{input.gone}}' })]));
  const asking = await flows.save(chain([node('a', 'USER_INTERACTION', { prompt: 'Well?' })]));
  let awake = agent;
  for (const [workflowId, kind] of [
    [failing, 'failed'],
    [asking, 'waiting'],
  ]) {
    await daily(awake, workflowId);
    awake = await sleepThrough(chrome, extensionPage, workflowId, 1000);
    awake.answer = () => undefined;
    await expect.poll(async () => (await awake.api.listNotices())[0]?.kind).toBe(kind);
    const [{ conversationId }] = await awake.api.listNotices();
    await expect
      .poll(() => extensionPage.evaluate(() => globalThis.chrome.notifications.getAll()))
      .toHaveProperty([conversationId]);
  }
});
