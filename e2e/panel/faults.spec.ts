import { call } from '../support/model.ts';
import { expect, test } from '../support/screens.ts';
import { chain, tool } from '../support/workflows.ts';

const FAULTS = [
  {
    reply: { status: 401, error: 'Incorrect API key' },
    title: 'The API key was refused',
    buttons: ['Enter a key', 'Retry'],
    leadsTo: 'Choose a model',
  },
  {
    reply: { status: 404, error: 'The model scripted does not exist' },
    title: 'The model was not found',
    buttons: ['Choose a model', 'Retry'],
    leadsTo: 'Choose a model',
  },
  {
    reply: { status: 429, error: 'Slow down', headers: { 'retry-after': '3600' } },
    title: 'Your provider is limiting requests',
    buttons: ['Retry', 'Model settings'],
  },
  {
    reply: { status: 400, error: 'The prompt is too long' },
    title: 'This is too long for the model',
    buttons: ['New chat', 'Retry'],
    leadsTo: 'What can I do for you?',
  },
];

for (const { reply, title, buttons, leadsTo } of FAULTS) {
  test(`“${title}” has its ways out, and the server’s words under Details`, async ({ screens, model }) => {
    model.script = () => reply;
    await screens.ask('Hello');
    const notice = screens.transcript.getByRole('alert');
    await expect(notice.locator('strong')).toHaveText(title);
    await expect(notice.getByRole('button')).toHaveText(buttons);
    await expect(notice.getByText(reply.error)).toBeHidden();
    await notice.getByText('Details').press('Enter');
    await expect(notice.getByText(reply.error)).toBeVisible();
    await expect(notice).not.toContainText('ERRAND_API_KEY');
    await screens.expectAccessible(`fault-${reply.status}`);
    if (!leadsTo) return;
    await notice.getByRole('button').first().click();
    await expect(screens.page.getByRole('heading', { name: leadsTo })).toBeVisible();
  });
}

test('Enter a key leads to the key’s field, and the task goes on with the new key', async ({ screens, model }) => {
  model.script = ({ headers, tools, messages }) => {
    if (headers.authorization !== 'Bearer sk-fresh') return { status: 401, error: 'Incorrect API key' };
    return tools[0].function.name === 'ping' && messages.length === 2 ? call('ping', { text: 'hello' }) : 'Hello, too.';
  };
  await screens.ask('Hello');
  await screens.button('Enter a key').click();
  await expect(screens.page.getByLabel('API key')).toBeFocused();
  await screens.page.keyboard.type('sk-fresh');
  await screens.page.keyboard.press('Enter');
  await screens.button('Start').click();
  await screens.button('Retry').click();
  await expect(screens.transcript).toContainText('Hello, too.');
});

test('a server that is down is told as such', async ({ screens, model }) => {
  model.close();
  await screens.ask('Hello');
  expect(await screens.ending()).toMatch(/^The model could not be reached\s+Check your connection/);
  await screens.expectAccessible('fault-unreachable');
});

test('at the step limit, the limit is one press away, and Continue takes the task up again', async ({
  screens,
  agent,
  model,
}) => {
  await agent.api.saveSettings({ maxLoops: 1 });
  model.script = [call('list_pages'), 'Finished.'];
  await screens.ask('Go');
  expect(await screens.ending()).toContain('Step limit reached');
  await screens.expectAccessible('step-limit');
  await screens.button('Change the limit').click();
  await expect(screens.page.getByRole('textbox', { name: 'Step limit' })).toBeFocused();
  await screens.button('Back').click();
  await screens.button('Continue').click();
  await expect(screens.transcript).toContainText('Finished.');
});

test('a workflow that is not approved is cancelled, and has not failed', async ({ screens, site }) => {
  await screens.openWorkflow(chain([tool('open', 'navigate_page', { url: site.serve('Hello') })]));
  await screens.button('Run').click();
  await expect(screens.button('Approve')).toBeVisible();
  await screens.expectAccessible('card-workflow');
  await screens.button('Cancel').click();
  expect(await screens.ending()).toMatch(/^Cancelled\s+You did not approve the workflow/);
  await expect(screens.page.getByRole('alert')).toBeHidden();
  await screens.expectAccessible('declined');
  await screens.button('Open workflow').click();
  await expect(screens.region('Past runs')).toContainText('Stopped');
  expect(site.requests).toEqual([]);
});

test('Retry neither reads the page nor offers tools once those are switched off', async ({
  screens,
  model,
  agent,
  site,
}) => {
  const page = await agent.open(site.serve('The shop'));
  model.script = [{ status: 401, error: 'Incorrect API key' }, 'Hello.'];
  await screens.ask('Hello');
  await expect(screens.button('Retry')).toBeVisible();
  await page.goto(site.serve('My balance', '/account'));
  for (const toggle of ['Use browser', 'Read page']) await screens.button(toggle).click();
  await screens.button('Retry').click();
  await expect(screens.transcript).toContainText('Hello.');
  expect(model.requests[1].seen).not.toContain('My balance');
  expect(model.requests.map(({ tools }) => Boolean(tools?.length))).toEqual([true, false]);
});
