import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { LOOPBACK_ONLY } from '../support/browser.ts';
import { expect, modelFlags, startProgram, test } from '../support/cli.ts';
import { startDisplay } from '../support/display.ts';

const LOOPBACK = `--browser-arg=${LOOPBACK_ONLY}`;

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

  test('with no display, the start script serves the practice site to a headless browser and says so', async ({
    env,
  }) => {
    const cwd = resolve(import.meta.dirname, '../..');
    const args = ['--import', 'tsx', 'scripts/start.ts', LOOPBACK];
    const { child, output, exited } = startProgram(process.execPath, args, { env, cwd });
    try {
      await expect.poll(() => output.stderr).toContain('Errand is running');
      expect(output.stdout).toContain('There is no display');
      const [url] = output.stdout.match(/http:\S+/);
      expect((await (await fetch(`${url}/api/state`)).json()).products).toHaveLength(48);
    } finally {
      child.kill('SIGINT');
    }
    expect((await exited).code).toBe(0);
  });
}
