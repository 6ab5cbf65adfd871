import { connectAgent } from '../support/agent.ts';
import { launch } from '../support/browser.ts';
import { call } from '../support/model.ts';
import { expect, extensionPageIn, openPanel, test } from '../support/panel.ts';
import { chain, tool } from '../support/workflows.ts';

const SHOP = '<meta charset=utf-8><form method=post><input aria-label=数量 name=n><button>下单</button></form>';
const order = { target: { name: '下单' } };

test('the panel speaks the browser’s language, in its steps, cards and faults too', async ({ model, site }) => {
  await using context = await launch({
    args: ['--lang=zh-CN'],
    locale: 'zh-CN',
    env: { ...process.env, LANGUAGE: 'zh_CN' },
  });
  const extensionPage = await extensionPageIn(context);
  const { page, button, expectAccessible } = await openPanel(extensionPage);
  const agent = await connectAgent(context, extensionPage);
  agent.answer = () => undefined;
  async function send(text) {
    await page.locator('textarea').fill(text);
    await page.keyboard.press('Enter');
  }
  await expect(button('查找本地模型')).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await expectAccessible('zh-setup');
  await button('返回').click();

  await agent.open(site.serve(SHOP));
  await send('买两个');
  await expect(page.getByRole('alert')).toContainText('还没有设置模型');
  await agent.api.saveModel({ model: model.config });
  model.script = [
    call('fill', { target: { name: '数量' }, value: '2' }),
    call('click', order),
    { status: 401, error: 'Incorrect API key' },
  ];
  await button('重试').click();
  await expect(page.locator('.card .subject > p')).toHaveText('点击“下单”');
  await expectAccessible('zh-commit');
  await page.locator('.card [value=once]').click();
  await expect(page.getByRole('alert').last()).toContainText('API 密钥被拒绝');
  await expect(page.locator('.step')).toHaveText(['查看了 app.test', '填写了“数量”为“2”', '点击了“下单”']);
  await expectAccessible('zh-fault');

  for (const screen of ['工具', '设置', '历史记录', '工作流']) {
    await button(screen).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(screen);
    await expect(page.getByRole('main').getByRole('button').first()).toBeVisible();
    await expectAccessible(`zh-${screen}`);
    await button('返回').click();
  }

  await agent.api.saveWorkflow({ file: chain([tool('order', 'click', order, { commit: true })], { name: 'order' }) });
  await button('工作流').click();
  await page.getByRole('button', { name: 'order' }).click();
  await button('编辑').click();
  await page.getByText('2. 点击“下单”').click();
  await expect(page.getByRole('group', { name: '目标控件' }).getByLabel('名称')).toHaveValue('下单');
  await button('添加分支').click();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByLabel('比较方式')).toBeVisible();
  await page.getByLabel('转到').first().scrollIntoViewIfNeeded();
  await expectAccessible('zh-editor');
  await button('放弃').click();
  await button('返回').click();
  await button('返回').click();
  await send('/order ');
  await expect(page.locator('.card')).toContainText('点击“下单”');
  await expectAccessible('zh-approval');
});
