import { expect, test } from '../support/agent.ts';
import { EXTENSION_URL } from '../support/browser.ts';
import { call, chunk, sendJson, sse } from '../support/model.ts';
import { startSite } from '../support/site.ts';

const ask = call('ask_user', { question: 'Go on?' });

test('a wrong key is named, kept out of the message, and the task can be retried', async ({ agent, model }) => {
  model.script = ({ headers }) =>
    headers.authorization === 'Bearer sk-the-right-key'
      ? 'Hello.'
      : { status: 401, error: `Incorrect API key provided: ${headers.authorization}` };
  await agent.useModel({}, 'sk-a-wrong-key-123');
  const failed = await agent.ask('Say hello');
  expect(failed.status).toBe('failed');
  expect(failed.text).toMatch(/refused the API key\. Enter a valid one in the settings/);
  expect(JSON.stringify(failed)).not.toContain('sk-a-wrong-key-123');

  await agent.useModel({}, 'sk-the-right-key');
  expect(await agent.resume(failed.conversationId)).toMatchObject({ status: 'done', text: 'Hello.' });
  expect(model.requests[1].messages).toEqual(model.requests[0].messages);
});

test('a stored key is not sent to another server', async ({ agent, site }) => {
  await agent.useModel({}, 'sk-only-for-the-first');
  let authorization = 'no request';
  site.serve(({ headers }, response) => {
    authorization = headers.authorization;
    sendJson(response, 200, { data: [] });
  }, '/v1/models');
  await agent.api.listModels({ endpoint: { provider: 'openai-compatible', baseUrl: site.url('/v1') } });
  expect(authorization).toBeUndefined();
});

for (const provider of ['anthropic', 'google', 'openai-compatible']) {
  test(`a redirect does not carry a key for ${provider} to another server`, async ({ agent, site }) => {
    const received = [];
    const location = site.serve(
      ({ headers }, response) => received.push(headers) && sendJson(response, 200, { data: [] }),
      '/elsewhere',
      'other.test',
    );
    site.serve((_, response) => response.writeHead(307, { location }).end(), '/v1/models');
    const endpoint = { provider, baseUrl: site.url('/v1') };
    const outcome = await agent.api.listModels({ endpoint, apiKey: 'sk-only-for-the-first' }).catch(String);
    expect(JSON.stringify(received)).not.toContain('sk-only-for-the-first');
    expect(outcome).toEqual(provider === 'openai-compatible' ? [] : expect.stringContaining('redirects'));
  });
}

test('a wrong URL is named, whether it answers 404 or a web page', async ({ agent, model }) => {
  model.server.serve('<h1>Welcome to the context length dashboard</h1>', '/app/chat/completions');
  for (const path of ['/nothing', '/app']) {
    const baseUrl = model.server.url(path, '127.0.0.1');
    await agent.useModel({ baseUrl });
    const { status, text } = await agent.ask('Hello');
    expect(status).toBe('failed');
    expect(text).toContain(`${baseUrl}/chat/completions is not a model API. Check the base URL`);
  }
});

test('an error in a 200 body is reported', async ({ agent, model }) => {
  model.script = [{ status: 200, error: 'Unexpected endpoint or method.' }];
  expect((await agent.ask('Hello')).text).toMatch(/is not a model API.*Unexpected endpoint or method/);
});

test('a server that is down is named, and the task can be retried', async ({ agent, model }) => {
  const gone = await startSite();
  const baseUrl = gone.url('/v1', '127.0.0.1');
  gone.close();
  await agent.useModel({ baseUrl });
  const failed = await agent.ask('Say hello');
  expect(failed.text).toBe(
    `Could not reach ${baseUrl}. Check that the server is running, and that the base URL is right.`,
  );

  await agent.useModel();
  model.script = ['Hello.'];
  expect((await agent.resume(failed.conversationId)).status).toBe('done');
  expect(model.requests[0].seen).toContain('Say hello');
});

const halfCall = sse(
  chunk({ tool_calls: [{ index: 0, id: 'a', function: { name: 'ask_user', arguments: '{"question": "Send 10' } }] }),
);
const CUTS = {
  closed: { raw: (response) => response.end(halfCall) },
  dropped: { raw: (response) => response.write(halfCall, () => response.destroy()) },
  'closed inside an event': { raw: (response) => response.end(`${halfCall}data: {"choi\n\n`) },
};

for (const [how, cut] of Object.entries(CUTS)) {
  test(`a stream ${how} in mid-call is sent again, and the half call never runs`, async ({ agent, model }) => {
    model.script = [cut, 'Fine.'];
    expect(await agent.ask('Go')).toMatchObject({ status: 'done', steps: [] });
    expect(model.requests[1].messages).toEqual(model.requests[0].messages);
  });
}

test('a stream that is always cut fails with the cause, and the task can be retried', async ({ agent, model }) => {
  model.script = () => CUTS.closed;
  const failed = await agent.ask('Go');
  expect(failed.text).toMatch(/cut off midway\. Check the connection/);
  expect(failed.entries.map(({ type }) => type)).toEqual(['user', 'end']);
  model.script = ['Fine.'];
  expect((await agent.resume(failed.conversationId)).status).toBe('done');
});

test('a call in a reply that hit the output limit does not run', async ({ agent, model }) => {
  model.script = [{ ...ask, finish: 'length' }, 'Fine.'];
  expect(await agent.ask('Go')).toMatchObject({ status: 'done', steps: [] });
  expect(model.requests[1].news).toContain('output limit');
});

test('a rate limit is waited out for as long as its header or its body says', async ({ agent, model }) => {
  const times = [];
  const timed = (reply) => () => times.push(Date.now()) && reply;
  model.script = [
    timed({ status: 429, error: 'Slow down', headers: { 'retry-after': '1.3' } }),
    timed({ status: 429, error: 'Rate limit reached. Please try again in 2.2s.' }),
    timed('Done.'),
  ];
  expect((await agent.ask('Go')).status).toBe('done');
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(1290);
  expect(times[2] - times[1]).toBeGreaterThanOrEqual(2190);
  expect(agent.events.filter(({ activity }) => activity?.kind === 'retrying')).toHaveLength(2);
});

test('the countdown can be stopped, and a lasting rate limit leaves the task resumable', async ({ agent, model }) => {
  model.script = [{ status: 429, error: 'Slow down', headers: { 'retry-after': '200' } }];
  const { conversationId } = await agent.send('Go');
  const { runId } = await agent.event(({ activity }) => activity?.kind === 'retrying');
  await agent.api.stop({ runId });
  expect((await agent.ending(conversationId)).status).toBe('stopped');

  model.script = () => ({ status: 429, error: 'Slow down', headers: { 'retry-after': '0' } });
  expect((await agent.resume(conversationId)).text).toContain('is limiting your requests');
  expect(model.requests.length).toBeGreaterThan(5);
  model.script = ['Done.'];
  expect((await agent.resume(conversationId)).status).toBe('done');
});

test('an account with no credit fails at once', async ({ agent, model }) => {
  model.script = [{ status: 429, error: 'You exceeded your current quota (insufficient_quota)' }];
  expect((await agent.ask('Go')).text).toContain('out of credit');
});

test('every way of writing a base URL reaches the server, with few parameters', async ({ agent, model }) => {
  const host = new URL(model.config.baseUrl).host;
  model.script = () => 'Hello.';
  for (const baseUrl of [host, `http://${host}/v1`, ` http://${host}/v1/ `, `http://${host}/v1/chat/completions`]) {
    await agent.useModel({ baseUrl });
    expect((await agent.ask('Hello')).status).toBe('done');
  }
  const { headers, seen, news, ...body } = model.requests[0];
  expect(Object.keys(body).sort()).toEqual(['messages', 'model', 'stream', 'stream_options', 'tools']);
});

test('a parameter that the server refuses is dropped for good', async ({ agent, model }) => {
  model.script = (request) =>
    request.stream_options ? { status: 400, error: 'Unknown field: stream_options' } : 'Hi.';
  expect((await agent.ask('Hello')).status).toBe('done');
  expect((await agent.ask('Hello')).status).toBe('done');
  expect(model.requests).toHaveLength(3);
});

test('an Ollama that still answers 403 gets the exact OLLAMA_ORIGINS value', async ({ agent, model }) => {
  model.server.serve((_, response) => response.writeHead(403).end(), '/api/chat');
  await agent.useModel({ provider: 'ollama' });
  expect((await agent.ask('Hello')).text).toContain(`OLLAMA_ORIGINS=${EXTENSION_URL}`);
});
