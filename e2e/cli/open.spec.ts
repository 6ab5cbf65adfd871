import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright';
import { socketOf } from '../../cli/paths.ts';
import { LOOPBACK_ONLY } from '../support/browser.ts';
import { expect, modelFlags, startProgram, test } from '../support/cli.ts';
import { startDisplay } from '../support/display.ts';
import { extensionPageIn } from '../support/panel.ts';

const LOOPBACK = `--browser-arg=${LOOPBACK_ONLY}`;

test('a command that joins a browser whose worker has died starts the worker again', async ({
  errand,
  model,
  home,
}) => {
  const { output } = errand(['open', '--headless', LOOPBACK, '--browser-arg=--remote-debugging-port=0']);
  await expect.poll(() => output.stderr).toContain('Errand is running');
  const run = () => errand(['run', 'Go', '--headless', ...modelFlags(model)]).exited;
  model.script = ['Before.', 'After.'];
  await run();
  const profile = join(home, '.errand/profile');
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const [context] = browser.contexts();
  const cdp = await context.newCDPSession(context.pages()[0]);
  await cdp.send('ServiceWorker.enable');
  await cdp.send('ServiceWorker.stopAllWorkers');
  await browser.close();
  await expect.poll(() => existsSync(socketOf('host', profile))).toBe(false);
  expect(await run()).toMatchObject({ code: 0, stdout: 'After.\n' });
});

if (process.platform === 'linux') {
  test('open shows the page in a window, lets other commands join, and ends with that window', async ({
    errand,
    site,
    model,
  }) => {
    const { DISPLAY, close } = await startDisplay();
    const xdotool = (...args) => execFileSync('xdotool', args, { env: { ...process.env, DISPLAY }, timeout: 20_000 });
    try {
      const { output, exited } = errand(['open', site.serve('<title>Opened page</title>'), LOOPBACK], { DISPLAY });
      await expect.poll(() => output.stderr).toContain('Ctrl+Shift+E');
      await expect.poll(() => site.requests.length).toBeGreaterThan(0);
      model.script = ['Joined.'];
      expect(await errand(['run', 'Go', LOOPBACK, ...modelFlags(model)]).exited).toEqual({
        code: 0,
        stdout: 'Joined.\n',
        stderr: '',
      });
      xdotool('search', '--sync', '--name', 'Opened page', 'windowactivate', '--sync');
      xdotool('key', 'ctrl+shift+w');
      expect((await exited).code).toBe(0);
    } finally {
      close();
    }
  });

  test('in the window that open shows, Errand comes back from a restart', async ({ errand, home }) => {
    const { DISPLAY, close } = await startDisplay();
    try {
      const { output } = errand(['open', LOOPBACK, '--browser-arg=--remote-debugging-port=0'], { DISPLAY });
      await expect.poll(() => output.stderr).toContain('Errand is running');
      const [port] = readFileSync(join(home, '.errand/profile/DevToolsActivePort'), 'utf8').split('\n');
      const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
      const [context] = browser.contexts();
      const before = await extensionPageIn(context);
      await Promise.all([
        before.waitForEvent('close'),
        before.evaluate(() => void setTimeout(() => chrome.runtime.reload())),
      ]);
      await expect(() => extensionPageIn(context)).toPass({ timeout: 10_000 });
      await (await browser.newBrowserCDPSession()).send('Browser.close').catch(() => {});
    } finally {
      close();
    }
  });

  test('with no display, the start script runs an example, prints its result and exits', async ({ env }) => {
    const cwd = resolve(import.meta.dirname, '../..');
    const args = ['scripts/start.ts', LOOPBACK];
    const { code, stdout } = await startProgram(process.execPath, args, { env, cwd }).exited;
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/There is no display.*"name": ?"\w+ [\w ]+".*"price": ?"\$\d/s),
    ]);
  });
}
