import { Client as ClientV2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as TransportV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as TransportV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { startPracticeSite } from '../../examples/practice-site/server.ts';
import { expect, HEADLESS, killBrowserIn, modelFlags, processesOf, test } from '../support/cli.ts';
import { call as callOf, silence, uidIn } from '../support/model.ts';

const V2 = { Client: ClientV2, StdioClientTransport: TransportV2 };
const CLIENTS = {
  v1: { sdk: { Client: ClientV1, StdioClientTransport: TransportV1 } },
  v2: { sdk: V2 },
  'v2, on the newest protocol,': { sdk: V2, options: { versionNegotiation: { mode: 'auto' } } },
};

for (const [name, setup] of Object.entries(CLIENTS)) {
  test(`the official client ${name} lists the tools and completes a form`, async ({ openMcp, home }) => {
    const site = await startPracticeSite();
    const { client, call } = await openMcp([...HEADLESS, '--allow', site.url, '--yes'], setup);
    const hints = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool.annotations]));
    expect(hints).toMatchObject({
      take_snapshot: { readOnlyHint: true, destructiveHint: false },
      click: { readOnlyHint: false, destructiveHint: true },
      run_task: { readOnlyHint: false, destructiveHint: true },
    });

    const page = await call('navigate_page', { url: `${site.url}/contacts/new` });
    const values = {
      'First name': 'Ada',
      'Last name': '洛芙莱斯',
      Email: 'ada@example.com',
      Country: 'Portugal',
      Newsletter: 'true',
    };
    const elements = Object.entries(values).map(([label, value]) => ({ uid: uidIn(page, label), value }));
    expect(await call('fill_form', { elements, submit: uidIn(page, 'Save contact') })).toContain('Saved Ada');
    expect(site.state.contacts.slice(2)).toMatchObject([
      { firstName: 'Ada', lastName: '洛芙莱斯', country: 'Portugal', newsletter: 'yes' },
    ]);
    await client.close();
    site.close();
    expect(processesOf(`--user-data-dir=${home}`)).toEqual([]);
  });
}

// Playwright switches that cache off, so only a browser that errand starts shows this.
test('a link or a form is followed although the page that it left sleeps in the back-forward cache', async ({
  openMcp,
  site,
}) => {
  // A headless browser has that cache only with Errand's own list of features replaced.
  const { call, attempt } = await openMcp([...HEADLESS, '--allow', '*', '--yes', '--browser-arg=--disable-features=']);
  site.serve('Second page', '/second');
  site.serve((_, response) => response.writeHead(303, { location: '/second' }).end(), '/moved');
  await call('navigate_page', {
    url: site.serve(`<body onpageshow="state.textContent = event.persisted ? 'Woken' : 'Loaded'"><p id=state></p>
      <a href=/second>Next</a><form method=post action=/moved><button>Save</button></form>`),
  });
  for (const name of ['Next', 'Save', 'Next', 'Save']) {
    expect((await attempt('click', { target: { name } }, { timeout: 8000 })).text).toContain('Second page');
    expect(await call('navigate_page', { type: 'back' })).toMatch(/Woken.*Next/s);
  }
});

test('a screenshot comes as an image, of a page as large as --viewport', async ({ openMcp, site }) => {
  const { call, attempt } = await openMcp([...HEADLESS, '--allow', '*', '--viewport', '700x500']);
  const url = site.serve('<p id=size></p><script>size.textContent = innerWidth + " by " + innerHeight</script>');
  expect(await call('navigate_page', { url })).toContain('700 by 500');
  expect(await call('new_page', { url })).toContain('700 by 500');
  const [, image] = (await attempt('take_screenshot')).content;
  expect(image).toMatchObject({ type: 'image', mimeType: expect.stringMatching(/^image\//) });
  expect(Buffer.from(image.data, 'base64').toString('latin1', 0, 12)).toMatch(/JFIF|PNG|WEBP/);
});

test('a failed call, and a question that nobody can answer, are error results', async ({ openMcp, site }) => {
  const { attempt } = await openMcp(HEADLESS);
  expect(await attempt('teleport')).toMatchObject({ isError: true, text: 'Tool not found: teleport' });
  expect(await attempt('run_task', {})).toMatchObject({ isError: true, text: expect.stringContaining('task') });
  expect(await attempt('navigate_page', { url: site.url() })).toMatchObject({
    isError: true,
    text: expect.stringContaining('--allow app.test'),
  });
  expect(site.requests).toEqual([]);
});

test('messages over 1 MiB cross in both directions', async ({ openMcp, site }) => {
  const { call, attempt } = await openMcp();
  const lines = Array.from(
    { length: 20_000 },
    (_, index) => `第${index}行 😀 "quoted" and padded with some more words`,
  );
  await call('navigate_page', { url: site.serve(lines.map((line) => `<p>${line}`).join('')) });
  const page = await call('take_snapshot', { scope: 'page' });
  expect(Buffer.byteLength(page)).toBeGreaterThan(2 ** 20);
  expect(page.match(/第\d+行 😀/g)).toHaveLength(lines.length);
  const name = lines.join();
  expect((await attempt(name)).text === `Tool not found: ${name}`).toBe(true);
});

test('a cancelled call ends at once, and what was queued behind it runs', async ({ openMcp, site }) => {
  const { call, attempt } = await openMcp();
  const arrived = new Promise((resolve) => site.serve(resolve, '/never'));
  const cancel = new AbortController();
  const steps = [
    { tool: 'navigate_page', args: { url: site.url('/never') } },
    { tool: 'navigate_page', args: { url: site.url('/after') } },
  ];
  const cancelled = attempt('batch', { steps }, { signal: cancel.signal });
  const queued = attempt('navigate_page', { url: site.serve('Next page', '/next') }, { timeout: 8000 });
  await arrived;
  cancel.abort();
  await expect(cancelled).rejects.toThrow();
  expect((await queued).text).toContain('Next page');
  expect(await call('take_snapshot')).toContain('Next page');
  expect(site.requests.map(({ path }) => path)).not.toContain('/after');
});

test('run_task hands the current page to the built-in agent, reports its steps and hands it back', async ({
  openMcp,
  model,
  site,
}) => {
  const { call, attempt } = await openMcp([...HEADLESS, '--allow', '*', ...modelFlags(model)]);
  await call('navigate_page', {
    url: site.serve('<button onclick="this.textContent = `Pressed ` + ++this.value">Press</button>'),
  });
  model.script = [({ news }) => callOf('click', { uid: uidIn(news, 'Press') }), 'I pressed it.'];
  const progress = [];
  const result = await attempt(
    'run_task',
    { task: 'Press it' },
    { onprogress: ({ message }) => progress.push(message) },
  );
  expect(result).toMatchObject({ isError: false, text: 'I pressed it.' });
  expect(progress).toContainEqual(expect.stringContaining('✓ click'));
  await call('click', { uid: uidIn(await call('take_snapshot'), 'Pressed 1') });
  expect(await call('take_snapshot')).toContain('Pressed 2');
});

test('cancelling run_task stops the agent', async ({ openMcp, model }) => {
  const { attempt } = await openMcp([...HEADLESS, ...modelFlags(model)]);
  const asked = silence(model);
  const cancel = new AbortController();
  const task = attempt('run_task', { task: 'Wait' }, { signal: cancel.signal });
  const response = await asked;
  cancel.abort();
  await expect(task).rejects.toThrow();
  // It waits behind the task, so it answers only once the agent has stopped.
  expect((await attempt('list_pages')).isError).toBe(false);
  // Chrome 161 hangs up a worker's aborted request only when its reply begins.
  response.write(': begun\n\n');
  await expect.poll(() => response.closed).toBe(true);
});

test('a new tool is announced, listed and callable', async ({ openMcp }) => {
  const { client, call } = await openMcp();
  await client.listTools();
  const announced = new Promise((resolve) =>
    client.setNotificationHandler('notifications/tools/list_changed', resolve),
  );
  await call('create_tool', {
    name: 'double',
    description: 'Doubles a number.',
    inputSchema: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
    expectedOutput: 'Twice the number',
    code: 'function run({ n }) { return n * 2; }',
    tests: [{ input: { n: 2 }, output: 4 }],
  });
  await announced;
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('double');
  expect(await call('double', { n: 21 })).toContain('42');
});

test('two clients at once each have their own tabs', async ({ openMcp, site }) => {
  const [one, two] = await Promise.all([openMcp(), openMcp()]);
  await Promise.all([
    one.call('navigate_page', { url: site.serve('<title>Apples</title>Apples', '/one') }),
    two.call('navigate_page', { url: site.serve('<title>Pears</title>Pears', '/two') }),
  ]);
  expect(await one.call('take_snapshot')).toContain('Apples');
  expect(await two.call('list_pages')).not.toContain('Apples');
  await one.client.close();
  expect(await two.call('take_snapshot')).toContain('Pears');
});

test('a browser that dies mid-call gives an error result, and the next call starts another', async ({
  openMcp,
  site,
  home,
}) => {
  const { call, attempt } = await openMcp();
  const url = site.serve(() => killBrowserIn(home), '/fatal');
  expect(await attempt('navigate_page', { url })).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^The browser closed.*$/),
  });
  expect(await call('navigate_page', { url: site.serve('Alive') })).toContain('Alive');
});

test('a lean server lists a few tools, and the others once they are asked for', async ({ openMcp, site }) => {
  const { client, call } = await openMcp([...HEADLESS, '--allow', '*', '--lean']);
  const listed = async () => (await client.listTools()).tools;
  expect(await listed()).toHaveLength(7);
  expect((await listed()).at(-1).description).toContain('press_key');
  await expect(call('load_tools', { names: ['press'] })).rejects.toThrow('Tool not found: press');
  expect(await call('load_tools', { names: ['press_key'] })).toContain('"key"');
  await expect.poll(async () => (await listed()).map(({ name }) => name)).toContain('press_key');
  await call('navigate_page', { url: site.serve('<body onkeydown="this.append(`Got ` + event.key)">') });
  expect(await call('press_key', { key: 'x' })).toContain('Got x');
});
