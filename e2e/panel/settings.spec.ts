import { connectAgent } from '../support/agent.ts';
import { launch } from '../support/browser.ts';
import { expect, extensionPageIn, openPanel, test } from '../support/panel.ts';
import { chain } from '../support/workflows.ts';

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

test('the panel speaks the browser’s language', async () => {
  const context = await launch({ args: ['--lang=zh-CN'], locale: 'zh-CN', env: { ...process.env, LANGUAGE: 'zh_CN' } });
  try {
    const page = await extensionPageIn(context);
    const panel = await openPanel(page);
    await expect(panel.button('查找本地模型')).toBeVisible();
    await expect(panel.page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await panel.expectAccessible('chinese');

    const agent = await connectAgent(context, page);
    agent.answer = () => undefined;
    await panel.button('返回').click();
    const order = { toolName: 'click', parameters: { target: { name: '下单' } }, commit: true };
    await agent.api.saveWorkflow({ file: chain([{ id: 'order', type: 'TOOL', config: order }], { name: 'order' }) });
    await panel.page.locator('textarea').fill('/order ');
    await panel.page.keyboard.press('Enter');
    await expect(panel.page.locator('.card')).toContainText('点击 "下单"');
    await panel.expectAccessible('chinese-approval');
  } finally {
    await context.close();
  }
});
