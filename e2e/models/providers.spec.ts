// What each provider demands beyond the common protocol.
import { createHash } from 'node:crypto';
import { LLMock } from '@copilotkit/aimock';
import { connectAgent, expect, test } from '../support/agent.ts';
import { call, sendJson, sse } from '../support/model.ts';

const QUESTION = { question: 'Which colour?' };
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const blue = () => ({ choice: 'reply', text: 'blue' });

/** Serves `path` with a function of the JSON body, and returns the list of bodies. */
function serveJson(model, path, answer) {
  const bodies = [];
  model.server.serve(({ body, headers }, response) => {
    bodies.push(JSON.parse(body));
    const reply = answer(bodies.at(-1), headers);
    if (typeof reply === 'string') response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply);
    else sendJson(response, reply.status, { type: 'error', error: { type: 'error', message: reply.error } });
  }, path);
  return bodies;
}

test.beforeEach(({ agent }) => {
  agent.answer = blue;
});

for (const [provider, name] of Object.entries({
  openai: 'gpt-5',
  anthropic: 'claude-sonnet-4-5',
  google: 'gemini-2.5-flash',
})) {
  test(`${provider} completes a tool round trip against aimock`, async ({ agent }) => {
    const mock = new LLMock({ port: 0, host: '127.0.0.1' });
    const hasResult = ({ messages }) => JSON.stringify(messages).includes('The user says: blue');
    mock.on({ predicate: hasResult }, { content: 'You chose blue.' });
    mock.on({ toolName: 'ask_user' }, { toolCalls: [{ name: 'ask_user', arguments: JSON.stringify(QUESTION) }] });
    await mock.start();
    try {
      await agent.useModel({ provider, model: name, baseUrl: mock.url, toolCalls: 'native' }, 'a-key');
      expect(await agent.ask('Ask me for a colour')).toMatchObject({ status: 'done', text: 'You chose blue.' });
      expect(agent.questions).toMatchObject([QUESTION]);
      const path = { openai: '/v1/responses', anthropic: '/v1/messages', google: ':streamGenerateContent' }[provider];
      expect(mock.getRequests().map((request) => request.path)).toEqual(Array(2).fill(expect.stringContaining(path)));
    } finally {
      await mock.stop();
    }
  });
}

test.describe('Gemini', () => {
  const PATH = '/v1beta/models/gemini-3-flash:streamGenerateContent';
  const candidate = (parts, finishReason = 'STOP') =>
    sse({ candidates: [{ content: { role: 'model', parts }, finishReason }] });

  test.beforeEach(({ agent, model }) =>
    agent.useModel(
      { provider: 'google', model: 'gemini-3-flash', baseUrl: model.server.url('', '127.0.0.1') },
      'a-key',
    ),
  );

  test('gets only flat, plain schemas, and none for a tool with no parameters', async ({ agent, model }) => {
    const bodies = serveJson(model, PATH, () => candidate([{ text: 'Hello.' }]));
    await agent.ask('Hello');
    const check = ({ type, description, enum: choices, required, properties, items, ...unsupported }) => {
      expect(unsupported).toEqual({});
      expect(['string', 'number', 'integer', 'boolean', 'array', 'object']).toContain(type);
      if (type === 'object') expect(Object.keys(properties)).not.toEqual([]);
      for (const inner of type === 'array' ? [items] : Object.values(properties ?? {})) check(inner);
    };
    const declarations = bodies[0].tools[0].functionDeclarations;
    for (const { parameters } of declarations) if (parameters) check(parameters);
    expect(declarations.find(({ name }) => name === 'list_pages')).not.toHaveProperty('parameters');
  });

  test('gets its thought signature back, also from stored history', async ({ agent, model, chrome, extensionPage }) => {
    const thoughtSignature = crypto.randomUUID();
    serveJson(model, PATH, ({ contents }) => {
      const earlier = contents.flatMap(({ parts }) => parts).find((part) => part.functionCall);
      if (!earlier) return candidate([{ functionCall: { name: 'ask_user', args: QUESTION }, thoughtSignature }]);
      return earlier.thoughtSignature === thoughtSignature
        ? candidate([{ text: 'Blue.' }])
        : { status: 400, error: 'No' };
    });
    const { conversationId, text } = await agent.ask('Ask me');
    expect(text).toBe('Blue.');
    const reopened = await connectAgent(chrome, extensionPage);
    expect((await reopened.ask('Again', { conversationId })).text).toBe('Blue.');
  });

  test('is asked again after a malformed call', async ({ agent, model }) => {
    const replies = [candidate([], 'MALFORMED_FUNCTION_CALL'), candidate([{ text: 'Hello.' }])];
    serveJson(model, PATH, () => replies.shift());
    expect((await agent.ask('Hello')).text).toBe('Hello.');
  });

  test('has its images kept as attachments', async ({ agent, model }) => {
    serveJson(model, PATH, () => candidate([{ inlineData: { mimeType: 'image/png', data: PIXEL } }]));
    const { status, entries } = await agent.ask('Draw a dot');
    expect(status).toBe('done');
    const [file] = entries.find(({ type }) => type === 'assistant').files;
    expect(await agent.api.readFile({ fileId: file.id })).toBe(`data:image/png;base64,${PIXEL}`);
  });
});

test('an OpenAI-style server gets its signatures and reasoning back, and no forced tool choice', async ({
  agent,
  model,
}) => {
  const extra_content = { google: { thought_signature: crypto.randomUUID() } };
  const reasoning_details = [{ type: 'reasoning.encrypted', data: crypto.randomUUID(), index: 0 }];
  model.script = [
    {
      reasoning: 'I must ask.',
      delta: { reasoning_details },
      calls: [{ tool: 'ask_user', args: QUESTION, extra_content }],
    },
    'Blue.',
  ];
  await agent.ask('Ask me');
  expect(model.requests[1].messages[2]).toMatchObject({
    reasoning_content: 'I must ask.',
    reasoning_details,
    tool_calls: [{ extra_content }],
  });
  expect(model.requests.map((request) => request.tool_choice)).toEqual([undefined, undefined]);
});

test('another model is not sent the first one’s reasoning', async ({ agent, model }) => {
  model.script = [{ reasoning: 'Private thoughts.', ...call('ask_user', QUESTION) }, 'Blue.', 'Still blue.'];
  const { conversationId } = await agent.ask('Ask me');
  await agent.useModel({ model: 'another' });
  await agent.ask('And now?', { conversationId });
  expect(JSON.stringify(model.requests[2])).not.toContain('Private thoughts.');
  expect(model.requests[2].seen).toContain('The user says: blue');
});

test.describe('Anthropic', () => {
  const uncached = (value) => JSON.stringify(value, (key, field) => (key === 'cache_control' ? undefined : field));
  const sign = (salt, system, messages) =>
    createHash('sha256')
      .update(salt + uncached([system, messages]))
      .digest('hex');

  function message(signature, use) {
    const answer = use
      ? [
          { type: 'tool_use', id: `toolu_${signature.slice(0, 9)}`, name: 'ask_user', input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(use) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: 'Done.' },
        ];
    return sse(
      { type: 'message_start', message: { usage: { input_tokens: 10 } } },
      { type: 'content_block_start', index: 0, content_block: { type: 'thinking', thinking: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'thinking_delta', thinking: 'Hmm.' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'signature_delta', signature } },
      { type: 'content_block_stop', index: 0 },
      { type: 'content_block_start', index: 1, content_block: answer[0] },
      { type: 'content_block_delta', index: 1, delta: answer[1] },
      { type: 'content_block_stop', index: 1 },
      { type: 'message_delta', delta: { stop_reason: use ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 5 } },
      { type: 'message_stop' },
    );
  }

  /** Signs each reply with a hash of all before it, and refuses a history whose signatures do not match. */
  function serveSigned(model, steps) {
    const server = { salt: '', refusals: 0, replies: 0 };
    server.bodies = serveJson(model, '/v1/messages', ({ system, messages }) => {
      const isSigned = ({ role, content }, index) =>
        role === 'user' || content[0].signature === sign(server.salt, system, messages.slice(0, index));
      if (!messages.every(isSigned))
        return { status: 400, error: `Invalid \`signature\` in \`thinking\` block ${++server.refusals}` };
      return message(
        sign(server.salt, system, messages),
        ++server.replies <= steps && { question: `Number ${server.replies}?` },
      );
    });
    return server;
  }

  const claude = { provider: 'anthropic', model: 'claude-sonnet-4-5' };

  test('signed thinking stays valid through compactions, with caching on', async ({ agent, model }) => {
    await agent.useModel({ ...claude, contextTokens: 8000 }, 'a-key');
    agent.answer = () => ({ choice: 'reply', text: 'word '.repeat(600) });
    const server = serveSigned(model, 15);
    const { status, entries } = await agent.ask('Ask me fifteen things');
    expect([status, server.refusals]).toEqual(['done', 0]);
    expect(entries.some(({ type }) => type === 'compaction')).toBe(true);
    for (const { system, messages } of server.bodies) {
      expect([system.at(-1), messages.at(-1).content.at(-1)]).toMatchObject(
        Array(2).fill({ cache_control: { type: 'ephemeral' } }),
      );
    }
  });

  test('a refused signature is retried once, afresh', async ({ agent, model }) => {
    await agent.useModel(claude, 'a-key');
    const server = serveSigned(model, 1);
    const { conversationId } = await agent.ask('Ask me');
    server.salt = 'changed';
    expect((await agent.ask('Thanks', { conversationId })).status).toBe('done');
    expect(server.refusals).toBe(1);
    expect(JSON.stringify(server.bodies.at(-1))).toMatch(/Ask me.*blue.*Thanks/);
  });

  test('gets the browser header, and each kind of 401 has its own explanation', async ({ agent, model }) => {
    await agent.useModel(claude, 'a-key');
    const errors = [
      'invalid x-api-key',
      'CORS requests are not allowed for this Organization because of its settings.',
    ];
    serveJson(model, '/v1/messages', (_, headers) => ({
      status: 401,
      error: headers['anthropic-dangerous-direct-browser-access'] === 'true' ? errors.shift() : 'No header',
    }));
    expect((await agent.ask('Hello')).text).toMatch(/refused the API key.*invalid x-api-key/);
    expect((await agent.ask('Hello')).text).toMatch(
      /^Your Anthropic organisation does not allow requests from a browser/,
    );
  });
});

test.describe('Ollama', () => {
  const lines = (...messages) => messages.map((line) => `${JSON.stringify(line)}\n`).join('');

  test.beforeEach(async ({ agent, model }) => {
    const shown = { capabilities: ['completion', 'tools'], model_info: { 'llama.context_length': 16_384 } };
    model.server.serve((_, response) => sendJson(response, 200, shown), '/api/show');
    await agent.useModel({ provider: 'ollama' });
  });

  test('is called natively, with no Origin, a set context and truncation off', async ({ agent, model }) => {
    const bodies = serveJson(model, '/api/chat', ({ messages }, { origin }) => {
      if (origin) return { status: 403, error: '' };
      const tool_calls = [{ function: { name: 'ask_user', arguments: QUESTION } }];
      return lines(
        { message: messages.at(-1).role === 'tool' ? { content: 'Blue.' } : { tool_calls } },
        { done: true },
      );
    });
    expect((await agent.ask('Ask me')).text).toBe('Blue.');
    expect(bodies[0]).toMatchObject({ options: { num_ctx: 16_384 }, truncate: false });
    expect(JSON.stringify(bodies[0].tools)).not.toContain('take_screenshot');
  });

  test('a reply to a prompt that it cut all the same is not used', async ({ agent, model }) => {
    serveJson(model, '/api/chat', () =>
      lines({ message: { content: 'Nonsense.' } }, { done: true, prompt_eval_count: 2048 }),
    );
    const { status, text } = await agent.ask(`Summarise: ${'word '.repeat(3000)}`);
    expect(status).toBe('failed');
    expect(text).toContain('Ollama cut the prompt to 2048 tokens');
  });

  test('an error in mid-stream is reported', async ({ agent, model }) => {
    serveJson(model, '/api/chat', () =>
      lines({ message: { content: 'Hel' } }, { error: 'model "scripted" API key not valid' }),
    );
    expect((await agent.ask('Hello')).text).toContain('model "scripted" API key not valid');
  });
});
