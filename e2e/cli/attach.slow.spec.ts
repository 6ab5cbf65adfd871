import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createConnection } from 'node:net';
import { dirname, join } from 'node:path';
import { linkOver } from '../../cli/bridge/link.ts';
import { socketOf } from '../../cli/paths.ts';
import { EXTENSION_URL, launch } from '../support/browser.ts';
import { test as base, expect, modelFlags } from '../support/cli.ts';
import { call as callOf } from '../support/model.ts';
import { extensionPageIn, openPanel } from '../support/panel.ts';

const test = base.extend({
  /** The user's own browser, which was already running when they ran `errand connect`. */
  everyday: async ({ errand, home, env }, use) => {
    const profile = join(home, 'everyday');
    const context = await launch({ profile, env });
    const page = await extensionPageIn(context);
    await errand(['connect', '--profile', profile]).exited;
    const panel = await openPanel(page);
    await panel.button('Back').click();
    const socket = socketOf('host', join(home, '.errand'));
    await expect.poll(() => statSync(socket, { throwIfNoEntry: false })).toBeDefined();
    await use({ context, page, panel, socket });
    await context.close();
  },
  /** A client that the user has paired. */
  paired: async ({ everyday: { panel }, openMcp }, use) => {
    const mcp = await openMcp(['--attach'], { name: 'Editor' });
    await Promise.all([mcp.call('list_pages'), panel.button('Pair').click()]);
    await use(mcp);
  },
});

test('connect registers the host for four browsers, and for this extension alone', async ({ errand, home }) => {
  expect(await errand(['connect']).exited).toMatchObject({ code: 0, stdout: expect.stringContaining('Load unpacked') });
  const manifests = readdirSync(home, { recursive: true }).filter((path) =>
    /NativeMessagingHosts\/.*\.json$/.test(path),
  );
  expect(manifests).toHaveLength(4);
  for (const manifest of manifests) {
    const { path, allowed_origins } = JSON.parse(readFileSync(join(home, manifest), 'utf8'));
    expect(allowed_origins).toEqual([`${EXTENSION_URL}/`]);
    expect(statSync(path).mode & 0o777).toBe(0o700);
  }
});

test('a client is paired once, is told where to answer, and gets only what the panel grants', async ({
  everyday,
  openMcp,
  site,
}) => {
  const { panel, page } = everyday;
  const flags = ['--attach', '--allow', '*', '--yes'];
  const { attempt, client } = await openMcp(flags, { name: 'Editor' });
  const told = [];
  const loading = attempt(
    'navigate_page',
    { url: site.serve('Welcome') },
    { onprogress: ({ message }) => told.push(message) },
  );
  const card = panel.page.getByRole('form', { name: 'Let Editor use this browser?' });
  const [code] = (await card.innerText()).match(/\d{4}/);
  await expect.poll(() => told[0]).toMatch(new RegExp(`side panel.*${code}`));
  expect(await page.evaluate(() => chrome.action.getBadgeText({}))).toBe('?');
  await panel.expectAccessible('card-pair');
  await panel.button('Pair').click();

  await expect(panel.page.getByRole('form')).toContainText('Asked by Editor');
  expect(site.requests).toEqual([]);
  await panel.button('Allow for this task').click();
  expect((await loading).text).toContain('Welcome');
  await panel.button('View').click();
  await expect(panel.transcript.getByRole('button', { name: /^Done Opened app.test/ })).toBeVisible();
  await panel.expectAccessible('client-steps');

  await client.close();
  const again = await openMcp(flags, { name: 'Editor', options: { versionNegotiation: { mode: 'auto' } } });
  expect((await again.attempt('list_pages')).isError).toBe(false);
});

test('a refused client can do nothing, and a revoked one must pair again', async ({
  everyday: { panel },
  paired,
  openMcp,
}) => {
  const stranger = await openMcp(['--attach'], { name: 'Stranger' });
  const [refused] = await Promise.all([stranger.attempt('list_pages'), panel.button('Refuse').click()]);
  expect(refused).toMatchObject({ isError: true, text: expect.stringContaining('refused to pair Stranger') });

  await panel.button('Settings').click();
  await panel.button('Revoke').scrollIntoViewIfNeeded();
  await panel.expectAccessible('settings-clients');
  await panel.button('Revoke').click();
  await expect(panel.button('Revoke')).toHaveCount(0);
  const [result] = await Promise.all([paired.attempt('list_pages'), panel.button('Refuse').click()]);
  expect(result.isError).toBe(true);
});

test('a client cannot answer for the user, and only this user can reach the socket', async ({
  everyday: { socket, panel },
}) => {
  expect(statSync(dirname(socket)).mode & 0o777).toBe(0o700);
  let onEvent: (event) => void;
  const asked = new Promise((resolve) => {
    onEvent = (event) => event.question && resolve(event);
  });
  const { api, close } = linkOver(createConnection(socket).setEncoding('utf8'), { onEvent }, true);
  await expect(api.open({ title: 'Nameless' })).rejects.toThrow('only paired programs');
  await api.hello({ name: 'Eager', token: 'x'.repeat(32) });
  const opening = api.open({ title: 'Eager' }).catch(({ name }) => name);
  const { runId, questionId } = await asked;
  await expect(api.answer({ runId, questionId, answer: { choice: 'allow' } })).rejects.toThrow('Only the user');
  await panel.button('Refuse').click();
  expect(await opening).toBe('DeniedError');
  await close();
});

test('a developer shares an open tab, and grants localhost on all ports', async ({
  everyday: { context, panel },
  paired,
  site,
  model,
}) => {
  const tab = await context.newPage();
  await tab.goto(site.serve('<title>My app</title><input aria-label=Draft>'));
  await tab.getByLabel('Draft').fill('unsaved words');
  expect(await paired.call('list_pages')).not.toContain('My app');
  await panel.button('Share this tab').click();
  await expect(panel.button('Tab shared')).toBeVisible();
  expect(await paired.call('take_snapshot')).toContain('unsaved words');

  await panel.button('Settings').click();
  await panel.page.getByLabel(/Allow anything on localhost/).click();
  await expect(panel.page.getByLabel(/Allow anything on localhost/)).toBeChecked();
  await paired.call('navigate_page', { url: model.server.serve('Another port', '/', 'localhost') });
  await paired.call('navigate_page', {
    url: site.serve('<form method=post><button>Delete</button></form>', '/dev', '127.0.0.1'),
  });
  await paired.call('click', { target: { name: 'Delete' } });
  expect(site.posts()).toHaveLength(1);
});

test('errand run --attach waits for the panel, and leaves the browser open', async ({
  everyday: { panel },
  errand,
  model,
  site,
}) => {
  model.script = [callOf('take_snapshot'), 'It says hello.'];
  const { output, exited } = errand(['run', 'Read it', '--attach', '--url', site.serve('Hello'), ...modelFlags(model)]);
  await expect.poll(() => output.stderr).toContain("Errand's side panel");
  await panel.button('Pair').click();
  await panel.button('Allow for this task').click();
  expect(await exited).toMatchObject({ code: 0, stdout: 'It says hello.\n' });
  await expect(panel.box).toBeVisible();
});
