import { expect, made, test } from '../support/factory.ts';

/** Passes its tests, and misbehaves only when told to. */
const onCue = (name, body, more) => made(name, `if (!input.now) return 'calm'; ${body}`, more);

const RUNAWAYS = {
  'an endless loop': ['while (input.now) {}', 'SandboxTimeoutError'],
  'a slow built-in': ["return /^(a+)+$/.test('a'.repeat(60) + 'b')", 'SandboxTimeoutError'],
  'a sort that QuickJS cannot interrupt': [
    'const a = new Float64Array(4e6).map(Math.random); while (input.now) a.toSorted()',
    'SandboxTimeoutError',
  ],
  'runaway strings': ["const all = []; while (input.now) all.push('x'.repeat(1e6) + all.length)", 'SandboxMemoryError'],
  'runaway arrays': ['const all = []; while (input.now) all.push(new Array(1e5).fill(1))', 'SandboxMemoryError'],
  'runaway typed arrays': ['const all = []; while (input.now) all.push(new Uint8Array(1e7))', 'SandboxMemoryError'],
  'deep recursion': ['const dive = (n) => dive(n + 1) + 1; return dive(0)', 'SandboxStackError'],
  'deeply nested JSON': ["return JSON.parse('['.repeat(1e5) + ']'.repeat(1e5))", 'SandboxStackError'],
  'a hung promise': ['await new Promise(() => {})', 'SandboxStalledError'],
  'a huge result': ["return 'x'.repeat(1e7)", 'SandboxOutputError'],
};

for (const [what, [body, error]] of Object.entries(RUNAWAYS)) {
  test(`${what} ends in ${error}, and the next call works`, async ({ client }) => {
    const constraints = error === 'SandboxTimeoutError' ? { timeout: 1500 } : {};
    await client.call('create_tool', onCue('wild', body, { constraints }));
    expect(await client.attempt('wild', { now: true })).toMatchObject({ status: 'failed', error });
    expect(await client.call('wild')).toBe('calm');
  });
}

test('while one tool spins, the panel and other runs are served, and Stop ends it', async ({
  agent,
  client,
  openClient,
}) => {
  await agent.api.saveSettings({ sandbox: { timeoutMs: 60_000 } });
  await client.call('create_tool', onCue('spin', 'while (input.now) {}'));
  const spinning = client.attempt('spin', { now: true });
  const other = await openClient();
  await other.call('create_tool', made('quick', 'return 1'));
  expect(await other.call('quick')).toBe('1');
  await agent.api.stop({ runId: client.runId });
  expect(await spinning).toMatchObject({ error: 'AbortError' });
});

test('a value that JSON would lose is an error that names it', async ({ client }) => {
  const values = `{ map: new Map([[1, 2]]), set: { ids: new Set([1]) }, nan: [0 / 0], late: { page: (async () => 1)() },
    date: { due: new Date('soon') }, fine: { at: new Date(0), none: null } }`;
  await client.call('create_tool', onCue('lossy', `return (${values})[input.now]`));
  const textOf = async (now) => (await client.attempt('lossy', { now })).text;
  expect(await textOf('map')).toContain('type Map, found as the result. Use Object.fromEntries(map).');
  expect(await textOf('set')).toContain('type Set, found at "ids" in the result');
  expect(await textOf('nan')).toContain('cannot hold NaN, found at "0"');
  expect(await textOf('late')).toContain('Await it.');
  expect(await textOf('date')).toContain('an invalid Date, found at "due"');
  expect(await textOf('fine')).toBe('{"at":"1970-01-01T00:00:00.000Z","none":null}');
});

test('each call has a fresh context, and its logs are capped', async ({ client }) => {
  const body =
    "globalThis.n = (globalThis.n ?? 0) + 1; for (let i = 0; i < 1e4; i++) console.log('line', { i }); return n";
  await client.call('create_tool', made('counter', body));
  const [first, second] = [await client.attempt('counter'), await client.attempt('counter')];
  expect([first.data, second.data]).toEqual([1, 1]);
  expect(second.text).toContain('log: line {"i":0}');
  expect(second.text.length).toBeLessThan(30_000);
});

test('a requirement can lower the limits, and cannot raise them', async ({ agent, client }) => {
  await agent.api.saveSettings({ sandbox: { timeoutMs: 1500 } });
  await client.call('create_tool', onCue('greedy', 'while (input.now) {}', { constraints: { timeout: 50_000 } }));
  expect((await client.attempt('greedy', { now: true })).text).toContain('more than 1500 ms');
  await client.call(
    'create_tool',
    onCue('small', 'return new Uint8Array(4e7).length', { constraints: { memory: 32 } }),
  );
  expect((await client.attempt('small', { now: true })).text).toContain('more than 32 MB');
  await expect(client.call('create_tool', made('long', `return '${'x'.repeat(5000)}'`))).rejects.toThrow(
    'the limit is 5000',
  );
});

test('code that gets past the analyzer finds nothing to reach', async ({ client, site }) => {
  const body = `
    const outside = (() => {}).constructor('return this')();
    const names = ['chrome', 'self', 'document', 'indexedDB', 'caches', 'postMessage', 'importScripts', 'WebAssembly', 'Date'];
    const attempt = (url) => outside['fet' + 'ch'](url).then(() => 'reached', (error) => error.message);
    return [names.filter((name) => name in outside), Object.keys(outside['too' + 'ls']), await attempt(input.url)]`;
  const constraints = { allowedAPIs: ['fetch', 'JSON'] };
  await client.call('create_tool', made('probe', body, { tools: ['recall'], sites: ['app.test'], constraints }));
  const { data } = await client.attempt('probe', { url: site.serve('Private', '/', 'other.test') });
  expect(data).toEqual([[], ['recall'], expect.stringContaining('only the sites that the tool declares')]);
  expect(site.requests).toEqual([]);
});

test('fetch needs the user’s grant too, sends no cookies, and follows no redirect', async ({
  chrome,
  openClient,
  site,
}) => {
  await chrome.addCookies([{ name: 'session', value: 'mine', url: site.url() }]);
  const url = site.serve((request, response) => response.end(`cookie: ${request.headers.cookie}`));
  const moved = site.serve(
    (_, response) => response.writeHead(302, { location: site.url('/', 'other.test') }).end(),
    '/moved',
  );
  const getter = made('getter', 'return (await fetch(input.url, input)).text()', { sites: ['app.test'] });
  const choices = ['deny', 'task', 'deny'];
  const client = await openClient({ sites: [], confirmAll: false, answer: () => choices.shift() });
  await client.call('create_tool', getter);
  await expect(client.call('getter', { url })).rejects.toThrow('refused access to app.test');
  expect(site.requests).toEqual([]);
  expect(await client.call('getter', { url })).toBe('cookie: undefined');
  await expect(client.call('getter', { url: moved })).rejects.toThrow('redirects');
  await expect(client.call('getter', { url, method: 'POST', body: 'x' })).rejects.toThrow('declined');
  expect(site.requests.map(({ method, host }) => `${method} ${host}`)).toEqual(['GET app.test', 'GET app.test']);
  await chrome.clearCookies();
});
