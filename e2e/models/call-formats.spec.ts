import { expect, test } from '../support/agent.ts';
import { block, call, chunk, sse } from '../support/model.ts';

const question = (text) => ({ tool: 'ask_user', args: { question: text } });
const asked = (agent) => agent.questions.map(({ question }) => question);

test.beforeEach(({ agent }) => {
  agent.answer = () => ({ choice: 'reply', text: 'yes' });
});

for (const toolCalls of ['native', 'json']) {
  test(`several ${toolCalls} calls in one reply run in order`, async ({ agent, model }) => {
    await agent.useModel({ toolCalls });
    model.script = [{ text: 'Asking.', calls: ['One', 'Two', 'Three'].map(question) }, 'Done.'];
    expect(await agent.ask('Go')).toMatchObject({ status: 'done', text: 'Done.' });
    expect(asked(agent)).toEqual(['One', 'Two', 'Three']);
    expect(model.requests[1].news.match(/\[Tool Output from ask_user\]: The user says: yes/g)).toHaveLength(3);
    expect('tools' in model.requests[0]).toBe(toolCalls === 'native');
  });

  test(`with browser control off, no ${toolCalls} call runs`, async ({ agent, model }) => {
    await agent.useModel({ toolCalls });
    const native = { index: 0, id: 'a', function: { name: 'ask_user', arguments: '{"question":"Two"}' } };
    model.script = [
      { text: block('ask_user', { question: 'One' }), delta: toolCalls === 'native' ? { tool_calls: [native] } : {} },
    ];
    expect(await agent.ask('Go', { enableBrowserControl: false })).toMatchObject({ status: 'done', steps: [] });
    expect(JSON.stringify(model.requests[0])).not.toContain('ask_user');
  });
}

test('a model that refuses tools gets blocks, then and later', async ({ agent, model }) => {
  const turns = [call('ask_user', { question: 'One' }), 'Done.', 'Hello.'];
  model.script = (request) =>
    request.tools ? { status: 400, error: 'scripted does not support tools' } : turns.shift();
  expect((await agent.ask('Go')).status).toBe('done');
  expect((await agent.ask('Again')).status).toBe('done');
  expect(asked(agent)).toEqual(['One']);
  expect(model.requests.map((request) => 'tools' in request)).toEqual([true, false, false, false]);
});

test('a failure of the server’s parser is retried natively once, then with blocks', async ({ agent, model }) => {
  const failure = { status: 500, error: 'Failed to parse tool call arguments as JSON' };
  model.script = [failure, 'Done.', failure, failure, 'Done.'];
  await agent.ask('Go');
  await agent.ask('Go');
  expect(model.requests.map((request) => 'tools' in request)).toEqual([true, true, true, true, false]);
});

test('a call in the model’s own tokens, left in the text by the server, runs', async ({ agent, model }) => {
  model.script = ['<tool_call>\n{"name": "ask_user", "arguments": {"question": "One"}}\n</tool_call>', 'Done.'];
  await agent.ask('Go');
  expect(asked(agent)).toEqual(['One']);
});

test('misshapen arguments are repaired or refused, and history holds only objects', async ({ agent, model }) => {
  const withArgs = (args) => ({ calls: [{ tool: 'ask_user', args }] });
  model.script = [
    withArgs("{'question': 'Single quotes',}"),
    withArgs(JSON.stringify('{"question": "Stringified"}')),
    withArgs('null'),
    withArgs('["An array"]'),
    withArgs({ question: 12, options: '["a"]', kind: null }),
    'Done.',
  ];
  expect((await agent.ask('Go')).status).toBe('done');
  expect(asked(agent)).toEqual(['Single quotes', 'Stringified', '12']);
  expect(model.requests[3].news).toMatch(/Parameter validation failed: question: .*expected string/);
  expect(model.requests[4].news).toContain('must be one JSON object');
  const stored = model.requests[5].messages.flatMap(({ tool_calls = [] }) => tool_calls);
  expect(stored.map((stored) => JSON.parse(stored.function.arguments).constructor)).toEqual(Array(4).fill(Object));
});

test('a model that never writes a usable call is given up on', async ({ agent, model }) => {
  model.script = () => '```json\n{"tool": "ask_user", "args": {"question": "Half\n```';
  expect(await agent.ask('Go')).toMatchObject({ status: 'failed', steps: [] });
  expect(model.requests).toHaveLength(4);
});

test('a call that is only explained does not run, and the model is told once', async ({ agent, model }) => {
  model.script = () => `For example:\n${block('ask_user', { question: 'One' })}\nThat would ask you.`;
  expect(await agent.ask('How do calls look?')).toMatchObject({ status: 'done', steps: [] });
  expect(model.requests).toHaveLength(2);
  expect(model.requests[1].news).toContain('is an example, so it did not run');
});

test('an invented result, and the steps built on it, are dropped', async ({ agent, model }) => {
  await agent.useModel({ toolCalls: 'json' });
  const [first, second] = ['One', 'Two'].map((text) => block('ask_user', { question: text }));
  model.script = [`${first}\n[Tool Output from ask_user]: made up\n${second}`, 'Done.'];
  await agent.ask('Go');
  expect(asked(agent)).toEqual(['One']);
  expect(model.requests[1].seen).not.toMatch(/made up|Two/);
});

const decoy = block('ask_user', { question: 'Decoy' });
const real = block('ask_user', { question: 'Real' });
const inPieces = (text) => ({
  raw: (response) => response.end(sse(...[...text].map((content) => chunk({ content })), chunk({}, 'stop'))),
});

test('calls inside think tags never run, however the tags come', async ({ agent, model }) => {
  model.script = [
    `<think>${decoy}</think>${real}`,
    `${decoy}\n</think>\n${real.replace('Real', 'Real 2')}`,
    inPieces(`<think>${decoy}</think>\n${real.replace('Real', 'Real 3')}`),
    `<think>I should run\n${decoy}`,
    'Done.',
  ];
  const { entries } = await agent.ask('Go');
  expect(asked(agent)).toEqual(['Real', 'Real 2', 'Real 3']);
  expect(model.requests[4].news).toContain('Calls inside reasoning do not run');
  expect(entries.find(({ type }) => type === 'assistant')).toMatchObject({ text: '', reasoning: decoy });
});

const part = (index, id, name, args) => chunk({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const ARGS = ['{"question":"你好，世界"}', '{"question":"再见 👋"}'];
const VARIANTS = {
  'split arguments': [
    part(0, 'a', 'ask_user', ''),
    part(0, undefined, undefined, ARGS[0]),
    part(1, 'b', 'ask_user', ARGS[1].slice(0, 5)),
    part(1, undefined, undefined, ARGS[1].slice(5)),
    chunk({}, 'tool_calls'),
  ],
  'one index for all calls': [part(0, 'a', 'ask_user', ARGS[0]), part(0, 'b', 'ask_user', ARGS[1]), chunk({}, 'stop')],
  'no indexes': [...ARGS.map((args, n) => part(undefined, `id${n}`, 'ask_user', args)), chunk({}, 'stop')],
  'no ids': [...ARGS.map((args, n) => part(n, undefined, 'ask_user', args)), chunk({}, 'tool_calls')],
  'one id for all calls': [...ARGS.map((args, n) => part(n, 'a', 'ask_user', args)), chunk({}, 'tool_calls')],
  'no finish reason': [{ choices: [] }, ...ARGS.map((args, n) => part(n, `id${n}`, 'ask_user', args))],
};

for (const [variant, events] of Object.entries(VARIANTS)) {
  test(`a stream with ${variant}, sent byte by byte with CRLF, gives both calls`, async ({ agent, model }) => {
    const bytes = Buffer.from(`: comment\n\n${sse(...events)}data: [DONE]\n\n`.replaceAll('\n', '\r\n'));
    async function raw(response) {
      for (const byte of bytes) await new Promise((sent) => response.write(Buffer.of(byte), sent));
      response.end();
    }
    model.script = [{ raw }, 'Done.'];
    expect((await agent.ask('Go')).status).toBe('done');
    expect(asked(agent)).toEqual(['你好，世界', '再见 👋']);
    expect(new Set(model.requests[1].messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).size).toBe(2);
  });
}

test('the set-up test makes a round trip, and finds the kind of calls that works', async ({ agent, model }) => {
  const ping = call('ping', { text: 'hello' });
  model.listing = [{ id: 'scripted', context_length: 9000, architecture: { input_modalities: ['text'] } }];
  model.script = [ping, 'It said pong.'];
  const report = await agent.api.testModel({ model: model.config });
  expect(report).toMatchObject({ toolCalls: 'native', contextTokens: 9000, vision: false });
  expect(model.requests[1].news).toContain('pong');

  model.script = ['I have no tools.', ping, 'It said pong.'];
  expect((await agent.api.testModel({ model: model.config })).toolCalls).toBe('json');

  model.script = () => 'I have no tools.';
  await expect(agent.api.testModel({ model: model.config })).rejects.toThrow('did not call the test tool');
});
