import { expect, test } from '../support/panel.ts';

test('the step limit, the permission mode and blocked sites are saved', async ({ panel, agent }) => {
  await panel.button('Settings').click();
  await panel.page.getByRole('textbox', { name: 'Step limit' }).fill('120');
  await panel.page.getByText('Read only', { exact: true }).click();
  const blocked = panel.page.getByRole('region', { name: 'Blocked sites' });
  await blocked.getByRole('textbox').fill('not a site');
  await blocked.getByRole('textbox').press('Enter');
  await expect(blocked).toContainText('Type a site');
  await blocked.getByRole('textbox').fill('https://www.bank.test/login');
  await blocked.getByRole('textbox').press('Enter');
  await expect
    .poll(async () => (await agent.api.getSettings()).settings)
    .toMatchObject({ maxLoops: 120, permissionMode: 'read-only', neverSites: ['bank.test'] });
  await panel.expectAccessible('settings');
});

test('a secret is added and removed, and its value is never shown again', async ({ panel, agent }) => {
  await panel.button('Settings').click();
  await panel.button('Add secret').click();
  const secrets = panel.page.getByRole('region', { name: 'Secrets' });
  await secrets.getByLabel('Name').fill('shop-password');
  await secrets.getByLabel('Site').fill('shop.test');
  await secrets.getByLabel('Value').fill('tulip-42-river');
  await panel.expectAccessible('settings-secret');
  await panel.page.keyboard.press('Enter');
  await expect(secrets).toContainText('{{secret:shop-password}}');
  expect(await panel.page.content()).not.toContain('tulip');
  expect((await agent.api.getSettings()).secrets).toEqual([{ name: 'shop-password', site: 'shop.test' }]);
  await panel.button('Remove shop-password').click();
  await expect.poll(async () => (await agent.api.getSettings()).secrets).toEqual([]);
});
