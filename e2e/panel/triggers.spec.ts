import { execFileSync } from 'node:child_process';
import { EXTENSION_ID } from '../../shared/identity.ts';
import { connectAgent } from '../support/agent.ts';
import { launch } from '../support/browser.ts';
import { startDisplay } from '../support/display.ts';
import { drivePanel, extensionPageIn, isPanel } from '../support/panel.ts';
import { expect, test } from '../support/screens.ts';
import { killWorker } from '../support/worker.ts';
import { sleepThrough } from '../support/workflow-fixtures.ts';
import { chain, node, tool } from '../support/workflows.ts';

test('a scheduled run that was missed and failed is shown until it is opened', async ({
  screens,
  agent,
  flows,
  chrome,
  extensionPage,
}) => {
  const workflowId = await flows.save(
    chain([node('a', 'VARIABLE', { name: 'x', value: '{{input.gone}}' })], { name: 'Nightly' }),
  );
  await agent.api.setTriggers({ workflowId, triggers: { schedule: { cron: '0 0 1 1 *' } } });
  const { api } = await sleepThrough(chrome, extensionPage, workflowId, 3_600_000);
  agent.api = api;
  await expect(screens.page.getByText('Its scheduled time was missed')).toBeVisible();
  await expect(screens.page.getByText('It failed')).toBeVisible();
  await screens.expectAccessible('notices');
  await screens.button('View Nightly').first().click();
  expect(await screens.ending()).toContain('Variable not found: input.gone');
  await expect(screens.button('View Nightly')).toHaveCount(0);
  expect(await api.listNotices()).toEqual([]);
});

if (process.platform === 'linux') {
  test('the real context menu and a shortcut slot run a workflow or ask about a selection, and open the panel @slow', async ({
    site,
  }) => {
    const display = await startDisplay();
    const env = { ...process.env, DISPLAY: display.DISPLAY };
    const xdotool = (...args) => `${execFileSync('xdotool', args, { env })}`;
    const context = await launch({ headless: false, env });
    try {
      const page = await extensionPageIn(context);
      const { api } = await connectAgent(context, page);
      const inputs = { type: 'object', properties: { words: { type: 'string', default: 'nothing' } } };
      const file = chain([tool('read', 'read_page', {})], {
        name: 'Zap it',
        inputs,
        output: '{{input.words}} on {{nodes.read.title}}',
      });
      const { id: workflowId } = await api.saveWorkflow({ file });
      await api.setTriggers({ workflowId, triggers: { shortcut: 2, contextMenu: true } });
      await page.goto('chrome://extensions/shortcuts');
      await page.evaluate(
        (extensionId) =>
          chrome.developerPrivate.updateExtensionCommand({
            extensionId,
            commandName: 'workflow-2',
            keybinding: 'Ctrl+Shift+Y',
          }),
        EXTENSION_ID,
      );
      await page.goto(
        site.serve('<title>Gestures</title><p style="font-size: 700px; line-height: 1; margin: 0">Mug</p>'),
      );
      await page.locator('p').selectText();
      await killWorker(page);

      const windowId = xdotool('search', '--sync', '--name', 'Gestures').trim();
      const windows = () => xdotool('search', '--onlyvisible', '--name', '');
      async function openMenu(...gesture) {
        const before = windows();
        xdotool(...gesture);
        await expect.poll(windows).not.toBe(before);
      }
      async function chooseInMenu(key) {
        xdotool('windowactivate', '--sync', windowId, 'mousemove', '--window', windowId, '300', '400');
        await openMenu('click', '3');
        await openMenu('key', 'e');
        xdotool('key', key);
      }
      await chooseInMenu('z');
      await expect.poll(() => context.pages().filter(isPanel)).toHaveLength(1);
      const { transcript, button } = drivePanel(context.pages().find(isPanel));
      await expect(transcript).toContainText('Mug on Gestures');

      xdotool('key', 'ctrl+shift+y');
      await expect(transcript).toContainText('nothing on Gestures');

      await chooseInMenu('a');
      await expect(button('Remove Mug')).toBeVisible();
    } finally {
      await context.close();
      display.close();
    }
  });
}

test('a workflow whose approval is revoked asks again before it acts', async ({ screens, agent, flows, site }) => {
  const file = chain([tool('open', 'navigate_page', { url: site.serve('Hello', '/visit') })], { name: 'Visit' });
  const workflowId = await flows.save(file);
  const run = async () => agent.ending((await agent.api.runWorkflow({ workflowId })).conversationId);
  agent.answer = () => 'allow';
  await run();
  await run();
  expect(agent.questions).toHaveLength(1);

  await screens.button('Workflows').click();
  await screens.row('Visit').click();
  await screens.button('Revoke').click();
  await expect(screens.button('Revoke')).toHaveCount(0);
  agent.answer = () => 'deny';
  await run();
  expect(agent.questions.map(({ kind }) => kind)).toEqual(['workflow', 'workflow']);
  expect(site.requests.filter(({ path }) => path === '/visit')).toHaveLength(2);
});
