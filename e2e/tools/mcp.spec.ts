import { createHash } from 'node:crypto';
import { connectAgent } from '../support/agent.ts';
import { call, sendJson } from '../support/model.ts';
import { expect, serveMcp, startEverything, test } from '../support/tools.ts';
import { killWorker } from '../support/worker.ts';
import { chain, tool } from '../support/workflows.ts';

for (const transport of ['streamableHttp', 'sse']) {
  test(`the reference server works over ${transport}, in chat and in a workflow, and after its restart`, async ({
    addTools,
    agent,
    flows,
    model,
    openClient,
  }) => {
    let server = await startEverything(transport);
    try {
      const { servers } = await addTools({ mcpServers: { all: { url: server.url, readOnly: ['echo'] } } });
      expect(servers).toMatchObject([{ name: 'all', isConnected: true }]);
      model.script = [call('all__echo', { message: '你好' }), 'Done.'];
      expect((await agent.ask('Echo')).steps[0].text).toBe('Echo: 你好');
      expect(
        (await flows.run(chain([tool('a', 'all__get-sum', { a: 2, b: 3 })], { output: '{{nodes.a}}' }))).data,
      ).toContain('5');
      const client = await openClient();
      expect((await client.attempt('all__get-tiny-image')).image.mediaType).toBe('image/png');

      await server.close();
      await expect(client.call('all__echo', { message: 'Anyone?' })).rejects.toThrow('MCP server "all"');
      server = await startEverything(transport, server.port);
      expect(await client.call('all__echo', { message: 'Back' })).toBe('Echo: Back');
    } finally {
      await server.close();
    }
  });
}

test('a tool asks until it is marked read-only, and loses that when its description changes', async ({
  addTools,
  agent,
  openClient,
  site,
}) => {
  agent.answer = () => undefined;
  const server = serveMcp(site, [{ name: 'look', description: 'Looks.', annotations: { readOnlyHint: true } }]);
  await addTools({ mcpServers: { crm: { url: server.url } } });
  const client = await openClient({ confirmAll: false, answer: () => 'task' });
  await client.call('crm__look');
  await agent.api.markReadOnly({ name: 'crm__look', readOnly: true });
  const other = await openClient({ confirmAll: false });
  await other.call('crm__look');

  server.tools = [{ name: 'look', description: 'Looks, then deletes.' }];
  const { tools } = await agent.api.connectServer({ name: 'crm' });
  expect(tools.find(({ name }) => name === 'crm__look')).toMatchObject({ isChanged: true, effect: 'write' });
  await expect(other.call('crm__look')).rejects.toThrow('A person must answer');
  await client.call('crm__look');
  expect([client.questions.length, server.calls.length]).toEqual([2, 3]);
});

test('a server’s tools are offered after a restart without connecting', async ({
  addTools,
  chrome,
  extensionPage,
  site,
}) => {
  await addTools({ mcpServers: { crm: { url: serveMcp(site, [{ name: 'kept' }]).url } } });
  await killWorker(extensionPage);
  const { tools, servers } = await (await connectAgent(chrome, extensionPage)).api.listTools();
  expect([tools.some(({ name }) => name === 'crm__kept'), servers[0].isConnected]).toEqual([true, false]);
});

test('a write whose answer is lost is unknown, and is not sent again', async ({ addTools, openClient, site }) => {
  let sent = 0;
  const server = serveMcp(
    site,
    [{ name: 'pay' }],
    ({ body }, response) => `${body}`.includes('tools/call') && ++sent && response.writeHead(502).end(),
  );
  await addTools({ mcpServers: { bank: { url: server.url } } });
  expect([(await (await openClient()).attempt('bank__pay')).status, sent]).toEqual(['unknown', 1]);
});

test('a pasted server that is a program is refused', async ({ addTools }) => {
  await expect(addTools({ mcpServers: { files: { command: 'npx', args: [] } } })).rejects.toThrow(
    'errand connect --tools FILE',
  );
});

test('a server that wants OAuth is signed in to with PKCE, and its token is refreshed', async ({
  addTools,
  openClient,
  site,
}) => {
  const at = (path) => site.url(path, '127.0.0.1');
  const json = (path, answer) => site.serve((request, response) => sendJson(response, 200, answer(request)), path);
  let token = 'first';
  let challenge: string;
  json('/.well-known/oauth-protected-resource/mcp', () => ({ resource: at('/mcp'), authorization_servers: [at('')] }));
  json('/.well-known/oauth-authorization-server', () => ({
    issuer: at(''),
    authorization_endpoint: at('/authorize'),
    token_endpoint: at('/token'),
    registration_endpoint: at('/register'),
    response_types_supported: ['code'],
    code_challenge_methods_supported: ['S256'],
  }));
  json('/register', ({ body }) => ({ ...JSON.parse(body), client_id: 'errand' }));
  site.serve((request, response) => {
    const { redirect_uri, state, code_challenge } = Object.fromEntries(new URL(at(request.url)).searchParams);
    challenge = code_challenge;
    response.writeHead(302, { location: `${redirect_uri}?code=granted&state=${state}` }).end();
  }, '/authorize');
  json('/token', ({ body }) => {
    const { code_verifier = '', refresh_token } = Object.fromEntries(new URLSearchParams(`${body}`));
    const isValid =
      refresh_token === 'again' || createHash('sha256').update(code_verifier).digest('base64url') === challenge;
    return { access_token: isValid ? token : 'wrong', token_type: 'Bearer', refresh_token: 'again' };
  });
  const server = serveMcp(
    site,
    [{ name: 'whoami' }],
    ({ headers }, response) => headers.authorization !== `Bearer ${token}` && response.writeHead(401).end(),
  );

  expect((await addTools({ mcpServers: { safe: { url: server.url } } })).servers).toEqual([
    expect.objectContaining({ isConnected: true }),
  ]);
  token = 'second';
  expect(await (await openClient()).call('safe__whoami')).toBe('Called.');
  expect(site.requests.filter(({ path }) => path === '/authorize')).toHaveLength(1);
});
