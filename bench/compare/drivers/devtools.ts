import { join } from 'node:path';
import { LOOPBACK_ONLY } from '../../../e2e/support/browser.ts';
import { BROWSER, connect, type Driver, HEIGHT, inOrder, lastRef, PEERS, partsOf, WIDTH } from './driver.ts';

const linesWith = (word: string): string =>
  `() => document.body.innerText.split('\\n').filter((line) => line && new RegExp(${JSON.stringify(word)}, 'i').test(line)).join('\\n')`;

export async function startDevtools(): Promise<Driver> {
  const { call, definitions, close } = await connect(
    () => [
      join(PEERS, '.bin/chrome-devtools-mcp'),
      ...['--headless', '--isolated', '--executablePath', BROWSER, '--viewport', `${WIDTH}x${HEIGHT}`],
      ...['--chromeArg=--no-sandbox', `--chromeArg=${LOOPBACK_ONLY}`],
      ...['Emulation', 'Performance', 'Network', 'Memory'].map((category) => `--category${category}=false`),
      ...['--no-usage-statistics', '--no-performance-crux', '--no-page-id-routing'],
    ],
    { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
  );
  const snapshot = () => call('take_snapshot');
  return {
    name: 'chrome-devtools-mcp',
    waits: true,
    definitions,
    close,
    snapshot,
    act(actions, includeSnapshot) {
      const { url, fills, click } = partsOf(actions);
      const elements = fills.map(({ fill, value }) => ({ uid: fill, value }));
      return inOrder([
        ...(url ? [() => call('navigate_page', { url })] : []),
        ...(elements.length > 0 ? [() => call('fill_form', { elements })] : []),
        ...(click ? [() => call('click', { uid: click, includeSnapshot })] : includeSnapshot ? [snapshot] : []),
      ]);
    },
    looks: (word = '') => [() => call('evaluate_script', { function: linesWith(word) }), snapshot],
    waitFor: (text) => call('wait_for', { text: [text] }),
    refIn: (shown, [role, name]) => lastRef(shown, `uid=(\\w+) ${role} ?"?${name}`),
  };
}
