import { call, silence } from '../support/model.ts';
import { expect, test } from '../support/panel.ts';
import { killWorker } from '../support/worker.ts';

const SHOP = '<form method="post" action="/order"><input aria-label="Item" name="item"><button>Order</button></form>';
const order = call('click', { target: { name: 'Order' } });
const orders = (site) => site.requests.filter(({ method }) => method === 'POST');

async function say({ box }, text) {
  await box.fill(text);
  await box.press('Enter');
}

test('a message during a reply cuts it short, and the same run goes on with it', async ({ panel, model, agent }) => {
  const asked = silence(model);
  model.script.push('Lisbon it is.');
  await panel.ask('Plan a trip to Paris');
  const stream = await asked;
  await panel.box.fill('Make that Lisbon, by rail.test');
  await panel.expectAccessible('steering');
  await panel.button('Send').click();
  expect(await panel.ending()).toContain('Done');
  // Chrome 161 hangs up an aborted request only when its reply begins.
  stream.write(': begun\n\n');
  await expect.poll(() => stream.closed).toBe(true);
  expect(model.requests[1].seen).toMatch(/Paris.*Make that Lisbon.*Sites granted: rail\.test/s);
  expect(agent.events.filter(({ type }) => type === 'started')).toHaveLength(1);
});

test('a message withdraws the card that waits, and the calls that were planned', async ({
  panel,
  model,
  agent,
  site,
}) => {
  const page = await agent.open(site.serve(SHOP));
  const fill = call('fill', { target: { name: 'Item' }, value: 'Tea' });
  model.script = [{ calls: [...order.calls, ...fill.calls] }, 'I ordered nothing.'];
  await panel.ask('Order');
  await expect(panel.page.locator('.card')).toBeVisible();
  await say(panel, 'No, leave it');
  await panel.ending();
  expect(model.requests[1].news).toMatch(/Not run, because the user stepped in.*No, leave it/s);
  expect([orders(site), await page.inputValue('input')]).toEqual([[], '']);
});

test('a message ends a wait, and one that is followed by Stop is not lost', async ({ panel, model, agent, site }) => {
  await agent.open(site.serve('Hello'));
  model.script = [call('wait_for', { text: 'Never' })];
  const asked = silence(model);
  model.script.push('Fine.');
  await panel.ask('Wait');
  await agent.event(({ activity }) => activity?.tool === 'wait_for');
  await say(panel, 'Do not wait');
  await asked;
  await panel.button('Stop').click();
  await panel.button('Continue').click();
  await expect(panel.transcript).toContainText('Fine.');
  expect(model.requests[2].seen).toMatch(/The user stepped in.*Do not wait/s);
});

test('the user takes over unseen, and the task goes on from the page that they hand back', async ({
  panel,
  model,
  agent,
  site,
}) => {
  const page = await agent.open(site.serve('<p>Sign in</p>'));
  const asked = silence(model);
  model.script.push('You are in.');
  await panel.ask('Look at my orders');
  await asked;
  await panel.button('Take over').click();
  await expect(panel.page.locator('.card')).toContainText('You have taken over');
  await panel.expectAccessible('taken-over');
  await page.goto(site.serve('<p>Private step</p>', '/private'));
  await say(panel, 'Only the last one');
  await expect(panel.transcript).toContainText('Only the last one');
  await page.goto(site.serve('<p>Welcome, Ada</p>', '/home'));
  expect(model.requests).toHaveLength(1);
  await panel.button("I'm done").click();
  expect(await panel.ending()).toContain('Done');
  expect(model.requests[1].seen).toMatch(/Welcome, Ada.*Only the last one/s);
  expect(model.requests[1].seen).not.toContain('Private step');
});

test('stopping during a takeover is no failure, to the user or the model', async ({ panel, model, agent, site }) => {
  await agent.open(site.serve('<p>Sign in</p>'));
  const asked = silence(model);
  model.script.push('Going on.');
  await panel.ask('Look at my invoices');
  await asked;
  await panel.button('Take over').click();
  await expect(panel.page.locator('.card')).toContainText('You have taken over');
  await panel.box.press('Escape');
  await expect(panel.transcript.locator('.step[data-status=skipped]')).toContainText('Stopped');
  await panel.button('Continue').click();
  await expect(panel.transcript).toContainText('Going on.');
  expect(model.requests[1].seen).not.toContain('Stopped');
});

test('a task that a program began is continued in the panel, without the program’s approvals', async ({
  panel,
  model,
  site,
  openClient,
}) => {
  const { api } = await openClient();
  model.script = [call('take_snapshot'), order, 'Left alone.'];
  const task = { text: 'Order from a terminal', url: site.serve(SHOP), sites: ['app.test'], confirmAll: true };
  expect((await api.runTask({ ...task, callId: 'a', model: {}, maxLoops: 1 })).status).toBe('step_limit');
  await panel.button('History').click();
  await panel.page
    .getByRole('button', { name: /^Order from a terminal/ })
    .first()
    .click();
  await panel.button('Continue').click();
  await panel.page.locator('.card [value=deny]').click();
  await expect(panel.transcript).toContainText('Left alone.');
  expect(orders(site)).toEqual([]);
});

test('a secret that is typed into the message box instead of its card is not sent', async ({
  panel,
  model,
  agent,
  site,
}) => {
  await agent.open(site.serve('Sign in'));
  model.script = [call('ask_user', { question: 'Your password?', kind: 'secret' })];
  await panel.ask('Sign in');
  await expect(panel.page.locator('.card')).toBeVisible();
  await say(panel, 'tulip-river');
  await expect(panel.page.getByRole('alert')).toContainText('Answer the card first');
  expect(JSON.stringify([model.requests, agent.events])).not.toContain('tulip-river');
});

test('a handover outlasts the worker', async ({ panel, model, agent, site, extensionPage }) => {
  const page = await agent.open(site.serve('Sign in'));
  model.script = [call('ask_user', { question: 'Please sign in', kind: 'handover' }), 'You are in.'];
  await panel.ask('Look at my orders');
  await expect(panel.page.locator('.card')).toContainText('Please sign in');
  await page.goto(site.serve('Private step', '/private'));
  await killWorker(extensionPage);
  await expect(panel.page.locator('.card')).toContainText('You have taken over');
  await page.goto(site.serve('Welcome', '/home'));
  await panel.button("I'm done").click();
  await expect(panel.transcript).toContainText('You are in.');
  expect(model.requests[1].seen).toContain('Welcome');
  expect(model.requests[1].seen).not.toContain('Private step');
});

test('without browser control, there is nothing to take over', async ({ panel, model, agent }) => {
  await panel.button('Use browser').click();
  const asked = silence(model);
  await panel.ask('Just talk');
  await asked;
  await expect(panel.button('Stop')).toBeVisible();
  expect(await panel.button('Take over').count()).toBe(0);
  const [{ runId }] = await agent.api.listRuns();
  await expect(agent.api.takeOver({ runId })).rejects.toThrow('does not use the browser');
});
