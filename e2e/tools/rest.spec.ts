import { call, sendJson } from '../support/model.ts';
import { expect, test } from '../support/tools.ts';
import { chain, tool } from '../support/workflows.ts';

const echo = ({ method, url, headers, body }, response) =>
  sendJson(response, 200, {
    method,
    url,
    body: `${body}`,
    auth: headers.authorization,
    cookie: headers.cookie,
    sign: headers['x-sign'],
  });

test('arguments go to the URL, then the query or a JSON body, with every method and no cookies', async ({
  addTools,
  chrome,
  openClient,
  site,
}) => {
  await chrome.addCookies([{ name: 'session', value: 'mine', url: site.url() }]);
  site.serve(echo, '/api/orders/a%2Fb%20c');
  const methods = ['GET', 'HEAD', 'OPTIONS', 'POST', 'PUT', 'PATCH', 'DELETE'];
  await addTools({
    restDefaults: { baseUrl: site.url('/api/') },
    rest: methods.map((method) => ({ name: method, method, url: '/orders/{id}' })),
  });
  const client = await openClient({ sites: [] });
  const results = [];
  for (const method of methods) results.push((await client.attempt(method, { id: 'a/b c', tag: ['x&y', 2] })).data);
  await chrome.clearCookies();
  expect(site.requests.map(({ method }) => method)).toEqual(methods);
  expect(results[0]).toEqual({ method: 'GET', url: '/api/orders/a%2Fb%20c?tag=x%26y&tag=2', body: '' });
  expect(results[3]).toEqual({ method: 'POST', url: '/api/orders/a%2Fb%20c', body: '{"tag":["x&y",2]}' });
  await expect(client.call('DELETE', { id: '..' })).rejects.toThrow('id is needed for the URL');
});

test('a long id keeps its digits, and a form is sent as a form', async ({ addTools, openClient, site }) => {
  site.serve((_, response) => response.end('{"id": 9007199254740993, "count": 2, "mass": 1e30}'), '/latest');
  site.serve(echo, '/notes');
  const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
  await addTools({
    restDefaults: { baseUrl: site.url() },
    rest: [
      { name: 'latest', url: '/latest' },
      { name: 'note', method: 'POST', url: '/notes', headers },
    ],
  });
  const client = await openClient({ sites: [] });
  expect((await client.attempt('latest', {})).data).toEqual({ id: '9007199254740993', count: 2, mass: 1e30 });
  expect((await client.attempt('note', { text: 'a&b', tag: [1, 2] })).data.body).toBe('text=a%26b&tag=1&tag=2');
});

test('a reply is read in the charset that it declares', async ({ addTools, openClient, site }) => {
  const replies = { GBK: [0xd6, 0xd0, 0xce, 0xc4], '"iso-8859-1"': [0x63, 0x61, 0x66, 0xe9], binary: [0xc3, 0xa9] };
  site.serve(({ url }, response) => {
    const charset = new URL(url, site.url()).searchParams.get('charset');
    response.writeHead(200, { 'content-type': `text/plain; charset=${charset}` }).end(Buffer.from(replies[charset]));
  }, '/word');
  await addTools({ rest: [{ name: 'word', url: site.url('/word') }] });
  const client = await openClient({ sites: [] });
  const words = [];
  for (const charset of Object.keys(replies)) words.push(await client.call('word', { charset }));
  expect(words).toEqual(['中文', 'café', 'é']);
});

test('secrets in headers reach their own site only, and no result shows them', async ({
  addTools,
  agent,
  openClient,
  site,
}) => {
  await agent.api.saveSecret({ name: 'token', site: 'app.test', value: 'stored-token' });
  const received = [];
  site.serve((request, response) => received.push(request.headers.authorization) && echo(request, response));
  const withAuth = (name, value, host) => ({
    name,
    url: site.url('/', host),
    headers: { Authorization: `Bearer ${value}` },
  });
  await addTools({
    rest: [
      withAuth('own', '{{secret:token}}'),
      withAuth('literal', 'written-token'),
      withAuth('foreign', '{{secret:token}}', 'other.test'),
    ],
  });
  const client = await openClient();
  expect(`${await client.call('own')} ${await client.call('literal')}`).not.toContain('-token');
  await expect(client.call('foreign')).rejects.toThrow('works only on app.test');
  expect(received).toEqual(['Bearer stored-token', 'Bearer written-token']);
});

test('interceptors change the request, the response and an error, and cannot change the site', async ({
  addTools,
  openClient,
  site,
}) => {
  const url = site.serve(echo);
  const request = 'function run(request) { request.headers["x-sign"] = request.url.length; return request }';
  await addTools({
    rest: [
      {
        name: 'signed',
        url,
        interceptors: { request, response: '(response) => ({ ...response, body: response.body.sign })' },
      },
      {
        name: 'lenient',
        url: site.url('/missing'),
        interceptors: { error: '(error) => (error.status === 404 ? [] : null)' },
      },
      {
        name: 'stray',
        url,
        interceptors: { request: '(request) => ({ ...request, url: request.url.replace("app", "other") })' },
      },
    ],
  });
  const client = await openClient();
  expect([await client.call('signed'), await client.call('lenient')]).toEqual([String(url.length), '[]']);
  await expect(client.call('stray')).rejects.toThrow('may not change the site');
  await expect(addTools({ rest: [{ name: 'bad', url, interceptors: { error: '(' } }] })).rejects.toThrow(
    'rest "bad": interceptors.error',
  );
});

test('a GET is cached only as its headers or a set TTL allow, and not past a write', async ({
  addTools,
  openClient,
  site,
}) => {
  let served = 0;
  const counter = (headers) => (_, response) => sendJson(response, 200, ++served, headers);
  const [fresh, plain] = [
    site.serve(counter({ 'cache-control': 'max-age=600' }), '/fresh'),
    site.serve(counter({ 'last-modified': new Date(0).toUTCString() }), '/plain'),
  ];
  await addTools({
    rest: [
      { name: 'fresh', url: fresh },
      { name: 'off', url: fresh, cache: { enabled: false } },
      { name: 'plain', url: plain },
      { name: 'ttl', url: plain, cache: { ttlMs: 600_000, maxEntries: 1 } },
      { name: 'write', method: 'POST', url: plain },
    ],
  });
  const client = await openClient();
  const isCached = async (name, between) => {
    const first = await client.call(name);
    await between?.();
    return first === (await client.call(name));
  };
  expect([await isCached('fresh'), await isCached('off'), await isCached('plain'), await isCached('ttl')]).toEqual([
    true,
    false,
    false,
    true,
  ]);
  expect([
    await isCached('ttl', () => client.call('ttl', { other: 1 })),
    await isCached('fresh', () => client.call('write')),
  ]).toEqual([false, false]);
});

test('an open circuit sends nothing; a write that times out is unknown; a redirect is not followed', async ({
  addTools,
  openClient,
  site,
}) => {
  await addTools({
    rest: [
      {
        name: 'shaky',
        url: site.serve((_, response) => response.writeHead(503).end('Down'), '/shaky'),
        circuitBreaker: { failureThreshold: 2 },
      },
      { name: 'slow', method: 'POST', url: site.serve(() => {}, '/slow'), timeoutMs: 300 },
      {
        name: 'moved',
        url: site.serve(
          (_, response) => response.writeHead(307, { location: site.url('/', 'other.test') }).end(),
          '/moved',
        ),
      },
    ],
  });
  const client = await openClient();
  for (const cause of ['HTTP 503: Down', 'HTTP 503', 'the circuit is open'])
    await expect(client.call('shaky')).rejects.toThrow(cause);
  expect(await client.attempt('slow')).toMatchObject({ status: 'unknown', error: 'TimeoutError' });
  await expect(client.call('moved')).rejects.toThrow('redirect');
  expect(site.requests.map(({ path }) => path)).toEqual(['/shaky', '/shaky', '/slow', '/moved']);
});

test('in chat, page data and a write each need a yes; in a workflow the output is the parsed body', async ({
  addTools,
  agent,
  flows,
  model,
  site,
}) => {
  await addTools({ rest: [{ name: 'note', method: 'POST', url: site.serve(echo, '/note', 'api.test') }] });
  expect((await flows.run(chain([tool('a', 'note', { n: 1 })], { output: '{{nodes.a.method}}' }))).data).toBe('POST');
  await agent.open(site.serve('Private'));
  agent.answer = ({ kind }) => (kind === 'carry' ? 'allow' : 'deny');
  model.script = [call('note', { text: 'Private' }), 'Refused.'];
  await agent.ask('Note it');
  expect(agent.questions.slice(1)).toMatchObject([
    { kind: 'carry', site: 'api.test' },
    { kind: 'commit', values: [{ label: 'text', value: 'Private' }] },
  ]);
  expect(site.requests.filter(({ host }) => host === 'api.test')).toHaveLength(1);
});

test('a hundred tools leave the prompt small, and the model loads the one that it needs', async ({
  addTools,
  agent,
  model,
  site,
}) => {
  model.script = ['Hello.', call('load_tools', { query: 'refund an invoice' }), call('billing_57'), 'Done.'];
  await agent.ask('Hello');
  const about = (n) =>
    n === 57 ? 'Shows the refunds of an invoice.' : `Shows report number ${n} of the warehouse, in all its detail.`;
  await addTools({
    rest: Array.from({ length: 100 }, (_, n) => ({
      name: `billing_${n}`,
      description: about(n),
      url: site.serve(echo),
    })),
  });
  const { steps } = await agent.ask('Any refunds?');
  const [before, after, loaded] = model.requests.map(({ tools }) => JSON.stringify(tools));
  expect(after.length - before.length).toBeLessThan(1000);
  expect([after.includes('refunds'), loaded.includes('refunds'), steps[1].status]).toEqual([false, true, 'done']);
});

test('a tool can be tried and disabled, and its calls are counted', async ({ addTools, agent, openClient, site }) => {
  await addTools({ rest: [{ name: 'counted', url: site.serve(echo) }] });
  expect((await agent.ending((await agent.api.tryTool({ name: 'counted', args: {} })).conversationId)).status).toBe(
    'done',
  );
  const { tools } = await agent.api.enableTool({ name: 'counted', enabled: false });
  expect(tools.find(({ name }) => name === 'counted')).toMatchObject({
    enabled: false,
    statistics: { calls: 1, failures: 0 },
  });
  await expect((await openClient()).call('counted')).rejects.toThrow('Tool not found');
  await expect(addTools({ rest: [{ name: 'click', url: site.url() }] })).rejects.toThrow('another tool has it');
  await expect(addTools({ rest: [{ name: 'any', url: 'https://{host}/' }] })).rejects.toThrow('rest[0].url');
});

test('with callStatistics off, only the calls of stateless tools go uncounted', async ({ agent, openClient }) => {
  const callsOf = async (wanted) =>
    (await agent.api.listTools()).tools.find(({ name }) => name === wanted).statistics?.calls ?? 0;
  const client = await openClient();
  const before = { calculate: await callsOf('calculate'), table: await callsOf('table') };
  await client.call('calculate', { expression: '1 + 1' });
  await expect.poll(() => callsOf('calculate')).toBe(before.calculate + 1);
  await agent.api.saveSettings({ toolKinds: { stateless: { callStatistics: false } } });
  await client.call('calculate', { expression: '1 + 1' });
  await client.call('table', { action: 'add', rows: [{ n: 1 }] });
  await expect.poll(() => callsOf('table')).toBe(before.table + 1);
  expect(await callsOf('calculate')).toBe(before.calculate + 1);
});
