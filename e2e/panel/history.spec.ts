import { readFile } from 'node:fs/promises';
import { expect, test } from '../support/screens.ts';
import { storeConversation } from '../support/stored-conversation.ts';

async function choose({ page, button }, title, action) {
  await button(`More for ${title}`).first().click();
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

test('a past conversation opens, goes on and can be deleted', async ({ panel, model, agent }) => {
  model.script = ['Paris.', 'Lima.', 'About two million.'];
  for (const country of ['France', 'Peru']) {
    await panel.button('New chat').click();
    await panel.ask(`Capital of ${country}?`);
    await panel.ending();
  }
  await panel.box.fill('How many live there?');
  await panel.button('History').click();
  await panel.page.getByRole('button', { name: /^Capital of France/ }).click();
  await expect(panel.transcript).toContainText('Paris.');
  await panel.box.press('Enter');
  await expect(panel.transcript).toContainText('About two million.');
  expect(model.requests[2].seen).toContain('Paris.');
  expect(model.requests[2].seen).not.toContain('Lima.');

  await panel.button('History').click();
  await choose(panel, 'Capital of France?', 'Delete');
  await panel.expectAccessible('history');
  await panel.button('Delete').click();
  await expect(panel.page.getByText('Capital of France?')).toHaveCount(0);
  const titles = (await agent.api.listConversations()).map(({ title }) => title);
  expect(titles.filter((title) => title.startsWith('Capital of'))).toEqual(['Capital of Peru?']);
  await panel.button('Back').click();
  await expect(panel.page.getByText('What can I do for you?')).toBeVisible();
});

test('a long conversation opens at its end, draws only what is in view, and stays where the user scrolls', async ({
  panel,
  extensionPage,
}) => {
  await storeConversation(extensionPage, 'A long talk', 2000);
  await panel.button('History').click();
  await panel.page.getByRole('button', { name: /^A long talk/ }).click();
  await expect(panel.transcript.getByText('Answer 2000')).toBeInViewport();
  expect(await panel.transcript.locator('.markdown').count()).toBeLessThan(40);
  await panel.transcript.press('Home');
  await expect(panel.transcript.getByText('Question 1', { exact: true })).toBeInViewport();
  await panel.button('Jump to the latest').click();
  await expect(panel.transcript.getByText('Answer 2000')).toBeInViewport();
});

test('a search finds words in titles and messages, Chinese too, and follows what is added and deleted', async ({
  panel,
  model,
  agent,
  extensionPage,
}) => {
  const mark = crypto.randomUUID().slice(0, 8);
  model.script = [
    `明天去北京的高铁票已经订好了 ${mark}`,
    `The Kettle (oak) costs ２８ ${mark}`,
    `A teapot too ${mark}`,
  ];
  await agent.ask('Trains');
  const { conversationId } = await agent.ask('Shopping');
  const rows = panel.page.locator('.conversation');
  const search = (words) => panel.page.getByRole('searchbox').fill(`${words} ${mark}`);
  await panel.button('History').click();
  await search('');
  await expect(rows).toHaveText([/^Shopping/, /^Trains/]);
  await search('高铁');
  await expect(rows).toHaveText([/^Trains.*北京的高铁票/]);
  await panel.expectAccessible('history-search');
  await rows.getByRole('button', { name: /^Trains/ }).click();
  await panel.button('History').click();
  await expect(panel.page.getByRole('searchbox')).toHaveValue(`高铁 ${mark}`);
  await search('shop kett (OAK 28');
  await expect(rows).toHaveText([/^Shopping/]);
  await search('teapot');
  await expect(panel.page.getByText('No conversation has all of those words.')).toBeVisible();

  await agent.ask('More', { conversationId });
  await panel.button('Back').click();
  await panel.button('History').click();
  await search('teapot');
  await expect(rows).toHaveText([/^Shopping/]);
  await choose(panel, 'Shopping', 'Delete');
  await panel.button('Cancel').press('Escape');
  await expect(panel.button('More for Shopping')).toBeFocused();
  await choose(panel, 'Shopping', 'Delete');
  await panel.button('Delete').click();
  await expect(rows).toHaveCount(0);
  await expect(panel.page.getByRole('searchbox')).toBeFocused();
  const cached = await extensionPage.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((done) => request.addEventListener('success', () => done(request.result)));
    return JSON.stringify(
      await resultOf(
        (await resultOf(indexedDB.open('errand-search'))).transaction('said').objectStore('said').getAll(),
      ),
    );
  });
  expect([cached.includes('高铁'), cached.includes('teapot')]).toEqual([true, false]);
});

test('a conversation is renamed, pinned and exported', async ({ screens, model, agent }) => {
  model.script = ['**Yes** ![a](http://thief.test/a) `<b>`', 'No.'];
  const { conversationId } = await agent.ask('Is <b> bold?');
  await agent.ask('A later one');
  const rows = screens.page.locator('.conversation');
  await screens.button('History').click();
  await choose(screens, 'Is <b> bold?', 'Rename');
  await expect(screens.field('Title')).toBeFocused();
  await screens.page.keyboard.type('Tags / notes');
  await screens.expectAccessible('history-rename');
  await screens.page.keyboard.press('Enter');
  await expect(screens.button('More for Tags / notes')).toBeFocused();
  await choose(screens, 'Tags / notes', 'Pin');
  await expect(rows.first()).toContainText('Tags / notes');
  await expect(screens.page.locator('.history h2')).toContainText(['Pinned', /Today|Yesterday/]);
  await screens.expectAccessible('history-pinned');

  async function exported(format) {
    const [file] = await Promise.all([
      screens.page.waitForEvent('download'),
      choose(screens, 'Tags / notes', `Export as ${format}`),
    ]);
    return [file.suggestedFilename(), await readFile(await file.path(), 'utf8')];
  }
  expect(await exported('Markdown')).toEqual([
    'Tags-notes.md',
    '# Tags / notes\n\n## You\n\nIs \\<b> bold?\n\n## Errand\n\n**Yes** \\![a](http://thief.test/a) `<b>`\n',
  ]);
  expect(JSON.parse((await exported('JSON'))[1])).toMatchObject({
    title: 'Tags / notes',
    entries: [{ type: 'user', text: 'Is <b> bold?' }, { type: 'assistant' }, { type: 'end', status: 'done' }],
  });
  await choose(screens, 'Tags / notes', 'Unpin');
  await expect(rows.first()).toContainText('A later one');
  await agent.api.deleteConversation({ conversationId });
});

test('the open conversation’s new name is in the chat’s header', async ({ screens, model }) => {
  model.script = ['Hello.'];
  const [before, after] = [crypto.randomUUID(), crypto.randomUUID()];
  await screens.ask(before);
  await screens.ending();
  await screens.button('History').click();
  await choose(screens, before, 'Rename');
  await screens.field('Title').fill(after);
  await screens.button('Save').click();
  await expect(screens.button(`More for ${after}`)).toBeVisible();
  await screens.button('Back').click();
  await expect(screens.page.getByRole('heading', { level: 1 })).toHaveText(after);
});

test('a Markdown export tells a conversation as the panel does', async ({ screens, model, agent, site }) => {
  const { page } = screens;
  await agent.open(site.serve('<title>Kettles</title>'));
  await agent.open('about:blank');
  model.script = ['Fine.'];
  await screens.box.fill('@kett');
  await page.getByRole('option').click();
  await screens.ask('Try password tulip-42');
  await screens.ending();
  await screens.button('History').click();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    choose(screens, 'Try password ••••', 'Export as Markdown'),
  ]);
  const markdown = await readFile(await file.path(), 'utf8');
  expect(markdown).toContain('## You\n\nTry password ••••\n\n@Kettles\n\n## Errand');
  expect(markdown).not.toContain('Failed');
});
