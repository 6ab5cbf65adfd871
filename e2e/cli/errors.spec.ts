import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from '../../cli/browser/find-browser.ts';
import { PipedBrowser } from '../../cli/browser/launch.ts';
import { LOOPBACK_ONLY } from '../support/browser.ts';
import { expect, HEADLESS, test } from '../support/cli.ts';

const oneLine = (code, cause) => ({
  code,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^errand: .*${cause}.*\\n$`)),
});

const BAD_USAGE = [
  [['run', 'Go', '--headles'], "unknown option '--headles'.*--headless"],
  [['fly'], "unknown command 'fly'"],
  [['run'], "missing required argument 'task'"],
  [['run', ' '], 'The task is empty'],
  [['run', 'Go', '--url', 'file:///etc/hosts'], 'http or https'],
  [['run', 'Go', '--max-loops', '0'], 'whole number'],
  [['run', 'Go', '--provider', 'nobody'], 'openai-compatible'],
  [['mcp', '--viewport', 'big'], '1280x800'],
  [['mcp', '--allow', '*.example.com'], 'Give a host'],
  [['mcp', '--attach', '--headless'], 'cannot be used with'],
  [['mcp', '--attach'], 'errand connect'],
  [['mcp', '--browser', '/no/such/chrome'], 'No browser was found at /no/such/chrome'],
  [['run', 'Go', ...HEADLESS], 'No model is set up'],
  [['run', 'Go', ...HEADLESS, '--provider', 'openai-compatible', '--model', 'm'], '--base-url'],
];

test('bad usage gives one line and exit 2', async ({ errand }) => {
  for (const [args, cause] of BAD_USAGE) expect.soft(await errand(args).exited).toEqual(oneLine(2, cause));
});

test('a profile that is a file, and a program that is no browser, are named', async ({ errand, home }) => {
  const file = join(home, 'not-a-browser');
  writeFileSync(file, '#!/bin/sh\necho "libnss3.so is missing" >&2\nexit 1\n', { mode: 0o755 });
  expect(await errand(['open', ...HEADLESS, '--profile', file]).exited).toEqual(oneLine(2, '--profile must be'));
  expect(await errand(['open', ...HEADLESS, '--browser', file]).exited).toEqual(oneLine(1, 'libnss3.so is missing'));
  writeFileSync(file, '#!/bin/sh\nprintf "[1:1:FATAL:zygote.cc] No usable sandbox!\\n#0 0x55d0\\n" >&2\nexit 1\n');
  expect(await errand(['open', ...HEADLESS, '--browser', file]).exited).toEqual(oneLine(1, 'No usable sandbox'));
});

test('a profile that another program holds is left alone', async ({ errand, home }) => {
  const other = new PipedBrowser({ executable: findBrowser(), profile: home, headless: true, args: [LOOPBACK_ONLY] });
  try {
    const before = await other.send('Target.getTargets');
    const result = await errand(['open', 'http://app.test', ...HEADLESS, '--profile', home]).exited;
    expect(result).toEqual(oneLine(2, 'Another program is using the profile'));
    const pages = ({ targetInfos }) => targetInfos.filter(({ type }) => type === 'page').length;
    expect(pages(await other.send('Target.getTargets'))).toBe(pages(before));
  } finally {
    await other.close();
  }
});

if (process.platform === 'linux') {
  test('a machine with no browser, or no display, is told what to do', async ({ errand, home }) => {
    const bare = { PATH: home, PLAYWRIGHT_BROWSERS_PATH: home };
    expect(await errand(['run', 'Go'], bare).exited).toEqual(oneLine(2, 'No browser was found. Install'));
    expect(await errand(['open']).exited).toEqual(oneLine(2, 'no display'));
  });
}
