import { addGuest, guestBook, guestForm } from '../support/guest-book.ts';
import { call } from '../support/model.ts';
import { expect, test } from '../support/screens.ts';
import { tool } from '../support/workflows.ts';

test('a finished run is reviewed and saved, and offered for the next request like it', async ({
  screens,
  agent,
  model,
  site,
}) => {
  const { page, box, button, field } = screens;
  const book = guestBook(site);
  await agent.open(book.url);
  const elements = [
    { target: { name: 'Name' }, value: 'Ada' },
    { target: { name: 'Room' }, value: 'Garden' },
  ];
  model.script = [
    call('fill_form', { elements, submit: { name: 'Add' } }),
    { text: 'Added.', usage: { prompt_tokens: 2400, completion_tokens: 100 } },
  ];
  await screens.ask('Add the guest Ada');
  await button('Allow once').click();
  await expect(button('Save as workflow')).toBeVisible();
  await screens.expectAccessible('chat-save');
  await button('Save as workflow').click();
  await expect(screens.region('Inputs')).toContainText('This time: Ada');
  await expect(screens.region('Fixed values')).toContainText('Garden');
  await field('Name').fill('Add guest');
  await field('Name of the input name').fill('Guest');
  await screens.expectAccessible('save');
  await page.keyboard.press('Enter');
  await expect(field('Guest')).toHaveValue('Ada');

  await button('Back').click();
  await button('Back').click();
  await button('New chat').click();
  await box.fill('Please add a new guest Grace');
  await box.press('Enter');
  await expect(screens.region('“Add guest” can do this')).toContainText(
    /Grace.*no use of these words: new.*this job took \d.* and 2.5K tokens/,
  );
  await screens.expectAccessible('offer');
  await button('Run workflow').click();
  await button('Approve').click();
  expect(await screens.ending()).toContain('Done');
  expect([book.names, model.requests.length]).toEqual([['Ada', 'Grace'], 2]);

  model.script = ['Which Lin?'];
  await box.fill('Add the guest Lin');
  await box.press('Enter');
  await button('Ask the model').click();
  await expect(screens.transcript).toContainText('Which Lin?');
  await expect(button('Graph')).toBeHidden();
});

test('a job is recorded, saved and run with another value', async ({ screens, agent, site }) => {
  const { button, field } = screens;
  const book = guestBook(site);
  await button('Workflows').click();
  await button('Record').click();
  expect(await screens.ending()).toContain('Open the web page where the job starts');
  await expect(button('Retry')).toBeHidden();

  const tab = await agent.open(book.url);
  await button('Workflows').click();
  await button('Record').click();
  await agent.event(({ entry }) => entry?.text?.includes('\nPage: '));
  await tab.getByLabel('Name').pressSequentially('Ada');
  await tab.getByRole('button').click();
  await agent.event(({ entry }) => entry?.text?.includes('Welcome'));
  await expect(screens.transcript).toContainText('Clicked “Add”');
  await screens.expectAccessible('recording');
  await button('Finish and review').click();
  await expect(screens.region('Inputs')).toContainText('This time: Ada');
  await button('Save').click();
  await field('name').fill('Bo');
  await button('Run').click();
  await button('Approve').click();
  expect(await screens.ending()).toContain('Done');
  expect(book.names).toEqual(['Ada', 'Bo']);
});

test('a step that cannot be replayed or healed is shown with a screenshot', async ({ screens, model, site }) => {
  const book = guestBook(site);
  const file = addGuest(
    book.url,
    tool('first', 'navigate_page', { url: book.url }),
    tool('read', 'take_snapshot', { target: { name: 'Vacancies' } }),
  );
  await screens.openWorkflow(file);
  await screens.button('Run').click();
  await screens.button('Approve').click();
  expect(await screens.ending()).toContain('A step did not work on the page');
  await screens.transcript.getByText('Details').click();
  expect(await screens.ending()).toContain('Vacancies');
  await expect(screens.transcript.getByRole('img', { name: 'Screenshot' })).toBeVisible();
  expect(model.requests).toEqual([]);
  await screens.expectAccessible('chat-failed');
});

test('a healed step is offered as a diff, and saved as the next version', async ({ screens, agent, model, site }) => {
  const { page, button } = screens;
  const book = guestBook(site);
  site.serve(guestForm('Register'));
  model.script = [call('click', { target: { role: 'button', name: 'Register' } }), 'Done.'];
  await screens.openWorkflow(addGuest(book.url));
  await button('Run').click();
  await button('Approve').click();
  await button('Allow once').click();
  await expect(page.getByRole('status').filter({ hasText: 'was healed' })).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
  await button('Review the fix').click();
  await expect(screens.region('A fix is ready')).toContainText(/Click “Add”.*Click “Register”/);
  await expect(page.locator('del')).toHaveText([/"name": "Add"/]);
  await expect(page.locator('ins')).toHaveText([/"name": "Register"/]);
  await screens.expectAccessible('proposal');
  await button('Save as a new version').click();
  await expect(screens.region('A fix is ready')).toBeHidden();
  const [{ workflow }] = await agent.api.listWorkflows();
  expect([workflow.version, workflow.nodes[3].config.parameters.target.name]).toEqual([2, 'Register']);
});
