import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOOPBACK_ONLY } from '../../../e2e/support/browser.ts';
import { BROWSER, connect, type Driver, HEIGHT, inOrder, joined, lastRef, PEERS, partsOf, WIDTH } from './driver.ts';

/** By default it pauses after each action. With `waits` off it is much quicker, and sees no late result. */
export async function startPlaywright({ waits }: { waits: boolean }): Promise<Driver> {
  const { call, definitions, close } = await connect((home) => {
    const config = join(home, 'config.json');
    writeFileSync(config, JSON.stringify({ browser: { launchOptions: { args: [LOOPBACK_ONLY] } } }));
    return [
      join(PEERS, '@playwright/mcp/cli.js'),
      ...['--headless', '--isolated', '--no-sandbox', '--executable-path', BROWSER, '--config', config],
      ...['--codegen', 'none', '--viewport-size', `${WIDTH}x${HEIGHT}`, ...(waits ? [] : ['--timeout-settle', '0'])],
    ];
  });
  const snapshot = () => call('browser_snapshot');
  return {
    name: waits ? '@playwright/mcp' : '@playwright/mcp, no pause',
    waits,
    definitions,
    close,
    snapshot,
    async act(actions, observe) {
      const { url, fills, click } = partsOf(actions);
      const fields = fills.map(({ fill, role, value }) => ({
        target: fill,
        name: '',
        type: role.replace('search', 'text'),
        value,
      }));
      const done = await inOrder([
        ...(url ? [() => call('browser_navigate', { url })] : []),
        ...(fields.length > 0 ? [() => call('browser_fill_form', { fields })] : []),
        ...(click ? [() => call('browser_click', { target: click })] : []),
      ]);
      // A result has the changes only where they are shorter than the page.
      return observe && !done.shown.includes('```diff') ? joined([done, await snapshot()]) : done;
    },
    looks: (text) => [...(text ? [() => call('browser_find', { text })] : []), snapshot],
    waitFor: (text) => call('browser_wait_for', { text }),
    refIn: (shown, [role, name]) => lastRef(shown, `${role} "?${name}.*?\\[ref=(\\w+)\\]`),
  };
}
