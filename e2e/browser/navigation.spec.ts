import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { EXTENSION_URL } from '../support/browser.ts';
import { call as callTo } from '../support/model.ts';
import { by, expect, test } from './driver.ts';

test('a form that posts and redirects is sent once, and Back and a hash link return', async ({ visit, site }) => {
  site.serve((_, response) => setTimeout(() => response.writeHead(303, { location: '/done' }).end(), 200), '/order');
  site.serve('<p>Ordered</p><a href=#end>End</a>', '/done');
  const { call, attempt } = await visit('<form method=post action=/order><button>Go</button></form>');
  expect(await attempt('click', by('Go'))).toMatchObject({ navigated: true, text: expect.stringContaining('Ordered') });
  const jump = await attempt('click', by('End'));
  expect(jump.text).toMatch(/^Clicked link "End".\nPage: .*\/done#end>/);
  expect(jump.navigated).toBeFalsy();
  expect(await call('navigate_page', { type: 'back' })).toMatch(/^Page: .*\/done>/);
  expect(await call('navigate_page', { type: 'back' })).toContain('button Go');
  expect(await call('navigate_page', { type: 'forward' })).toContain('Ordered');
  expect(site.posts()).toHaveLength(1);
});

test('reloading never sends a form again', async ({ visit, site }) => {
  site.serve('<p>Ordered', '/order');
  const { call } = await visit('<form method=post action=/order><button>Go</button></form>');
  await call('click', by('Go'));
  await expect(call('navigate_page', { type: 'reload' })).rejects.toThrow('could send the form again');
  expect(site.posts()).toHaveLength(1);
});

test('an error page is never a success, and the run can go on from it', async ({ visit, site }) => {
  const dropped = site.serve((request) => request.socket.destroy(), '/dropped');
  const { call } = await visit('<a href=/dropped>Broken</a>');
  await expect(call('click', by('Broken'))).rejects.toThrow(/Clicked link[\s\S]*did not load \(net::ERR_/);
  await expect(call('navigate_page', { url: dropped })).rejects.toThrow('did not load (net::ERR_');
  await expect(call('navigate_page', { url: site.url('/missing') })).rejects.toThrow(/HTTP error 404[\s\S]*Not found/);
  expect(await call('navigate_page', { url: site.url() })).toContain('Broken');
});

test('a link that answers with no content leaves the page as it is', async ({ visit, site }) => {
  site.serve((_, response) => response.writeHead(204).end(), '/nothing');
  const { call } = await visit('<a href=/nothing>Ping</a>');
  expect(await call('click', by('Ping'))).toMatch(/^Clicked link "Ping".\nPage: .*\nNothing on the page changed/);
});

test('only web addresses are opened', async ({ openClient }) => {
  const { attempt, call } = await openClient();
  for (const url of ['javascript:1', 'chrome://settings', 'data:text/html,x', '/relative', '']) {
    expect(await attempt('navigate_page', { url })).toMatchObject({ status: 'failed', sent: false });
  }
  expect(await call('take_snapshot')).toMatch(/blank.*navigate_page/);
  await expect(call('click', { id: '1' })).rejects.toThrow('Unrecognized key');
});

test('tabs are opened, listed, switched and closed, and those of another run stay out of reach', async ({
  visit,
  site,
  openClient,
}) => {
  const { call, attempt, uid } = await visit('<title>First</title><button>One</button>');
  await call('new_page', { url: site.serve('<title>Second</title>', '/2') });
  const [first, second] = (await attempt('list_pages')).data.filter(({ url }) => url.startsWith(site.url()));
  expect([first, second]).toMatchObject([
    { title: 'First', current: false },
    { title: 'Second', current: true },
  ]);
  await expect(call('click', { uid: uid('button One') })).rejects.toThrow('no longer the current one');

  const other = await openClient();
  expect(await other.call('list_pages')).not.toMatch(/First|Second/);
  await expect(other.call('select_page', { pageId: first.pageId })).rejects.toThrow('There is no page');
  await expect(other.call('close_page', { pageId: first.pageId })).rejects.toThrow("not one of this task's");

  expect(await call('select_page', { pageId: first.pageId })).toContain('button One');
  expect(await call('close_page', { pageId: second.pageId })).toBe(`Closed page ${second.pageId}.`);
  expect(await call('list_pages')).not.toContain('Second');
});

test('the tools leave room in their budget of tokens', async ({ openClient }) => {
  const tools = await (await openClient()).api.listTools();
  const at = (wanted) => tools.findIndex(({ name }) => name === wanted);
  const ours = tools.slice(at('navigate_page'), at('handle_dialog') + 1);
  expect(ours).toHaveLength(21);
  const tokens = encode(
    JSON.stringify(ours.map(({ name, description, parameters }) => ({ name, description, parameters }))),
  ).length;
  expect(tokens).toBeLessThan(1750);
});

test('a frame that is sent to a made-up scheme does not end the control of the tab', async ({ visit }) => {
  // Chrome detaches for any such scheme. For one of several letters it also asks the user, and holds back all input.
  const { call, out } = await visit(
    `<iframe id=f></iframe><button onclick="f.src = 'q://x'">Break</button><a href=/ onclick="out.append(1); return false">Add</a><p id=out></p>`,
  );
  await call('click', by('Break'));
  await call('click', by('Add'));
  expect(await out()).toBe('1');
});

for (const [name, url] of Object.entries({
  'new-tab': 'chrome://new-tab-page',
  settings: 'chrome://settings',
  "extension's own": `${EXTENSION_URL}/manifest.json`,
})) {
  test(`a task that starts on the ${name} page is told so, and can leave it`, async ({ agent, model, site }) => {
    const page = await agent.open(url);
    const address = site.serve('<p>Out in the open');
    model.script = [callTo('take_snapshot'), callTo('navigate_page', { url: address }), 'Done.'];
    const { steps } = await agent.ask(`Open ${address}`);
    expect(steps.map(({ text }) => text)).toEqual([
      expect.stringContaining('navigate_page'),
      expect.stringContaining('Out in the open'),
    ]);
    expect(page.url()).toBe(address);
  });
}

test('a link to a file is said to start a download', async ({ visit, site }) => {
  site.serve((_, response) => response.setHeader('content-disposition', 'attachment').end('x'), '/file');
  const { call } = await visit('<a href=/file>Report</a>');
  expect(await call('click', by('Report'))).toContain('The download of "file.html" is complete');
});

test('a page behind the browser’s own sign-in prompt says to hand over', async ({ openClient, site }) => {
  const url = site.serve((_, response) => response.writeHead(401, { 'www-authenticate': 'Basic realm=x' }).end());
  await expect((await openClient()).call('navigate_page', { url })).rejects.toThrow('hand over');
});

test('tabs that ask for one address do not wait for each other', async ({ openClient, site }) => {
  const waiting = [];
  const url = site.serve((_, response) => {
    if (waiting.push(response) === 2) for (const one of waiting) one.end('Both came');
  });
  const [first, second] = [await openClient(), await openClient()];
  const opening = first.call('navigate_page', { url });
  await expect.poll(() => waiting.length).toBe(1);
  const both = Promise.all([opening, second.call('navigate_page', { url })]);
  // Chrome's cache would hold the second request back for 20 s.
  await expect.poll(() => waiting.length).toBe(2);
  for (const seen of await both) expect(seen).toContain('Both came');
});
