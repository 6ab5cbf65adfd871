import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DIST, launch } from '../support/browser.ts';
import { call, chunk, sse } from '../support/model.ts';
import { expect, extensionPageIn, openPanel, test } from '../support/panel.ts';

test('a run goes on while the panel is closed, and reopening shows it', async ({
  panel,
  model,
  site,
  chrome,
  extensionPage,
}) => {
  site.serve('Sent', '/send');
  await (await chrome.newPage()).goto(site.serve('<form method=post action=/send><button>Send it</button></form>'));
  const opening = new Promise((raw) => {
    model.script = [call('click', { target: { name: 'Send it' } }), { raw }];
  });
  await panel.ask('Send the form');
  await panel.button('Allow once').click();
  await panel.close();

  const stream = await opening;
  stream.write(sse(chunk({ content: 'It was ' })));
  const reopened = await openPanel(extensionPage);
  await expect(reopened.transcript).toContainText('Send the form');
  await expect(reopened.transcript).toContainText('It was');
  stream.end(`${sse(chunk({ content: 'sent.' }, 'stop'))}data: [DONE]\n\n`);
  await reopened.ending();
  await expect(reopened.transcript).toContainText('It was sent.');
  expect(site.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
});

test('the panel stays through a new tab, and a second window’s panel shares the run and has its own tab @slow', async ({
  panel,
  model,
  site,
  chrome: context,
  extensionPage,
}) => {
  await (await context.newPage()).goto(site.serve('First window'));
  model.script = [
    call('new_page', { url: site.url() }),
    call('ask_user', { question: 'Go on?', options: ['Yes'] }),
    'Went on.',
    'Seen.',
  ];
  await panel.ask('Open it again');
  await expect(panel.button('Yes')).toBeVisible();

  const url = site.serve('Marker 5512', '/second');
  const { id } = await extensionPage.evaluate((url) => chrome.windows.create({ url }), url);
  const second = await openPanel(extensionPage, id);
  await second.button('Yes').click();
  await expect(panel.transcript).toContainText('Went on.');
  await expect(panel.button('Yes')).toHaveCount(0);

  await second.button('New chat').click();
  await second.ask('What is here?');
  await second.ending();
  expect(model.requests.at(-1).seen).toContain('Marker 5512');
  await expect(panel.transcript).not.toContainText('Seen.');
});

test('a worker that never answers is reported with a way out, and the message is kept @slow', async () => {
  const extension = mkdtempSync(join(tmpdir(), 'errand-silent-'));
  cpSync(DIST, extension, { recursive: true });
  writeFileSync(join(extension, 'service-worker-loader.js'), 'chrome.runtime.onConnect.addListener(() => {});');
  const context = await launch({ extension });
  try {
    const panel = await openPanel(await extensionPageIn(context));
    await panel.box.fill('Hello?');
    await panel.box.press('Enter');
    await expect(panel.page.getByRole('alert')).toContainText('Errand is not answering');
    await expect(panel.box).toHaveValue('Hello?');
    await expect(panel.button('Restart Errand')).toBeVisible();
    await panel.expectAccessible('silent');
  } finally {
    await context.close();
    rmSync(extension, { recursive: true });
  }
});
