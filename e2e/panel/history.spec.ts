import { expect, test } from '../support/panel.ts';
import { storeConversation } from '../support/stored-conversation.ts';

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
  await panel.button('Delete Capital of France?').click();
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
