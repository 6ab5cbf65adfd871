import { execFileSync } from 'node:child_process';
import { connectAgent } from '../support/agent.ts';
import { launch } from '../support/browser.ts';
import { startDisplay } from '../support/display.ts';
import { drivePanel, expect, extensionPageIn, isPanel, test } from '../support/panel.ts';

if (process.platform === 'linux') {
  test('the real shortcut opens the panel with the cursor in the box, even with the worker stopped', async ({
    model,
    site,
  }) => {
    const display = await startDisplay();
    const env = { ...process.env, DISPLAY: display.DISPLAY };
    const xdotool = (...args) => execFileSync('xdotool', args, { env });
    const context = await launch({ headless: false, env });
    try {
      const page = await extensionPageIn(context);
      await (await connectAgent(context, page)).api.saveModel({ model: model.config });
      await page.goto(site.serve('<title>Shortcut test</title><input autofocus>'));
      const cdp = await context.newCDPSession(page);
      await cdp.send('ServiceWorker.enable');
      await cdp.send('ServiceWorker.stopAllWorkers');

      xdotool('search', '--sync', '--name', 'Shortcut test', 'windowactivate', '--sync');
      async function toggle(panels) {
        xdotool('key', 'ctrl+shift+e');
        await expect.poll(() => context.pages().filter(isPanel)).toHaveLength(panels);
      }
      async function openAndType(text) {
        await toggle(1);
        const panel = drivePanel(context.pages().find(isPanel));
        await expect(panel.button('Change model: scripted')).toBeVisible();
        xdotool('type', text);
        return panel.box;
      }
      await expect(await openAndType('hello')).toHaveValue('hello');
      await toggle(0);
      await expect(await openAndType(' again')).toHaveValue('hello again');
    } finally {
      await context.close();
      display.close();
    }
  });
}
