import { expect, made, test } from '../support/factory.ts';
import { call } from '../support/model.ts';

const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const [string, array] = [{ type: 'string' }, { type: 'array' }];
const DOUBLE = {
  name: 'double',
  description: 'Doubles n.',
  inputSchema: object({ n: { type: 'number' } }),
  expectedOutput: 'number',
};
const reply = (body, tests = [{ input: { n: 2 }, output: 4 }]) =>
  `Here:\n\`\`\`js\nfunction run(input) { ${body} }\n\`\`\`\n\`\`\`json\n${JSON.stringify(tests)}\n\`\`\``;

test('json_validator is made from its requirement alone, with no model', async ({ client, model }) => {
  await client.call('create_tool', {
    name: 'json_validator',
    description: 'Validate JSON structure against a schema',
    inputSchema: object({
      json: { type: 'string', description: 'JSON string to validate' },
      schema: { type: 'object', description: 'JSON Schema' },
    }),
    expectedOutput: '{ valid: boolean, errors?: string[] }',
  });
  const validate = async (json, schema) => (await client.attempt('json_validator', { json, schema })).data;
  expect(await validate('{"name": "test"}', { type: 'object', properties: { name: string } })).toEqual({ valid: true });
  const list = {
    type: 'array',
    uniqueItems: true,
    items: { $ref: '#/$defs/small' },
    $defs: { small: { type: 'integer', maximum: 3 } },
  };
  expect((await validate('[1, 1, 4.5]', list)).errors).toHaveLength(3);
  expect((await validate('{', {})).valid).toBe(false);
  await expect(client.call('json_validator', { json: '1', schema: { if: {} } })).rejects.toThrow(
    '"if" cannot be checked',
  );
  expect(model.requests).toEqual([]);
});

const PEOPLE = [
  { name: 'Bo', age: 41 },
  { name: 'Ada', age: 9 },
];
const TEMPLATED = [
  [
    'Filter rows where a column equals a value',
    { items: array, column: string, value: {} },
    'object[]',
    [PEOPLE, 'age', 9],
    [PEOPLE[1]],
  ],
  [
    'Sort the rows by a field',
    { rows: array, field: string },
    '{ sorted: object[] }',
    [PEOPLE, 'age'],
    { sorted: PEOPLE.toReversed() },
  ],
  [
    'Group records by key',
    { records: array, key: string },
    'object',
    [PEOPLE, 'name'],
    { Bo: [PEOPLE[0]], Ada: [PEOPLE[1]] },
  ],
  [
    'Extract all matches of a regex from text',
    { text: string, regex: string },
    'string[]',
    ['#1 #20', '#(\\d+)'],
    ['1', '20'],
  ],
  [
    'Convert CSV to JSON',
    { csv: string },
    'a list of rows',
    ['\ufeffid;name\r\n007;Zoë\r\n'],
    [{ id: '007', name: 'Zoë' }],
  ],
  ['Convert rows to CSV', { rows: array }, 'string', [PEOPLE], 'name,age\nBo,41\nAda,9'],
];

test('each template fits itself to the requirement’s own names', async ({ client, model }) => {
  for (const [description, properties, expectedOutput, values, output] of TEMPLATED) {
    await client.call('create_tool', { name: 'job', description, inputSchema: object(properties), expectedOutput });
    const input = Object.fromEntries(Object.keys(properties).map((name, index) => [name, values[index]]));
    expect((await client.attempt('job', input)).data).toEqual(output);
  }
  expect(model.requests).toEqual([]);
});

test('a template that only comes close is the model’s starting point', async ({ agent, client, model }) => {
  const requirement = {
    name: 'by_length',
    description: 'Sort rows by the length of a field',
    inputSchema: object({ rows: array, field: string }),
    expectedOutput: 'object[]',
  };
  const body = 'return input.rows.toSorted((a, b) => a[input.field].length - b[input.field].length)';
  model.script = [reply(body, [{ input: { rows: PEOPLE, field: 'name' }, output: PEOPLE }])];
  await client.call('create_tool', requirement);
  expect(model.requests[0].seen).toMatch(/Start from this code.*toSorted/s);
  const [{ id: toolId }] = await agent.api.listMadeTools();
  expect(await agent.api.listToolVersions({ toolId })).toMatchObject([{ origin: 'hybrid' }]);
});

test('a failure goes back to the model, for three repairs at most', async ({ client, model }) => {
  model.script = [
    reply('return process.n'),
    reply('return input.n + 1'),
    reply('return String(input.n * 2)'),
    reply('return input.n * 2'),
  ];
  expect(await client.call('create_tool', DOUBLE)).toContain('passed 1 test');
  expect(model.requests.slice(1).map(({ seen }) => /It was refused: (.*)/.exec(seen)[1])).toEqual([
    expect.stringContaining('Line 1: process is not available'),
    expect.stringContaining('returned 3, not 4'),
    expect.stringContaining('returned "4", not 4'),
  ]);
  expect(await client.call('double', { n: 21 })).toBe('42');

  model.script = () => reply('return 0', [{ input: { n: 2 }, output: 0 }]);
  const tests = [{ input: { n: 2 }, output: 6 }];
  await expect(client.call('create_tool', { ...DOUBLE, name: 'triple', tests })).rejects.toThrow('returned 0, not 6');
  expect(model.requests).toHaveLength(8);
  await expect(client.call('triple', { n: 1 })).rejects.toThrow('Tool not found');
});

test('supplied code is analyzed and tested too', async ({ client, model }) => {
  const refusals = [
    ['return eval(input.n)', 'eval is not available'],
    ['while (true) input.n++', 'this loop never ends'],
    ['return new Array(1e9)', 'more memory than a tool has'],
    ['return tools.click({})', 'tools.click is not declared'],
    ['return fetch("https://a.test")', 'declared in "sites"'],
    ['return n * 2', 'ReferenceError'],
    ['return "four"', 'which is not number'],
    ['throw new Error("no")', 'No test passed'],
    ['const f = (n) => (n === 1 ? 1 : f(n - 1) + 1); return f(input.n)', 'On the boundary input {"n":0}'],
  ];
  for (const [body, cause] of refusals)
    await expect(client.call('create_tool', made('double', body, DOUBLE))).rejects.toThrow(cause);
  await expect(client.call('create_tool', made('batch', 'return 1'))).rejects.toThrow('another tool is called batch');
  await expect(client.call('create_tool', { ...DOUBLE, description: 'Run a shell command' })).rejects.toThrow(
    'cannot start a program',
  );
  expect(model.requests).toEqual([]);
});

test('code that reads a number from a text passes without tests of its own', async ({ client }) => {
  const inputSchema = { type: 'object', properties: { n: { type: 'string' } }, required: ['n'] };
  await client.call(
    'create_tool',
    made('amount', 'return parseFloat(input.n)', { ...DOUBLE, name: 'amount', inputSchema }),
  );
  expect(await client.call('amount', { n: '9.50 each' })).toContain('9.5');
});

test('one call collects from forty pages; testing it touched none, and each inner call is journalled @slow', async ({
  agent,
  model,
  site,
}) => {
  // The pages together take longer than the tool's own time limit, which waiting must not use up.
  const url = site.serve(
    (request, response) => setTimeout(() => response.end(`<p>Price: ${request.url.split('=')[1] * 3}</p>`), 80),
    '/item',
  );
  const body = `const prices = [];
    for (let id = 1; id <= input.count; id++) prices.push(Number(/Price: (\\d+)/.exec(await tools.navigate_page({ url: '${url}?id=' + id }))[1]));
    return prices.reduce((sum, price) => sum + price, 0)`;
  const tests = [{ input: { count: 2 }, stubs: { navigate_page: ['Price: 1', 'Price: 2'] }, output: 3 }];
  model.script = [
    call('load_tools', { query: 'create_tool' }),
    call('create_tool', made('total', body, { tools: ['navigate_page'], tests, constraints: { timeout: 3000 } })),
    ({ tools }) => {
      expect([site.requests, tools.some((tool) => tool.function.name === 'total')]).toEqual([[], true]);
      return call('total', { count: 40 });
    },
    'Done.',
  ];
  const { steps, entries } = await agent.ask('Add up the prices on app.test');
  expect(steps[2], steps[2].text).toMatchObject({ status: 'done', data: 2460, effect: 'idempotent' });
  expect(entries.filter(({ parent }) => parent === steps[2].seq)).toHaveLength(40);
});

test('a made tool has only its caller’s grants', async ({ openClient, site }) => {
  const client = await openClient({ sites: [] });
  const body = 'try { return await tools.navigate_page(input) } catch { return "swallowed" }';
  await client.call('create_tool', made('visit', body, { tools: ['navigate_page'] }));
  expect(await client.attempt('visit', { url: site.serve('Private') })).toMatchObject({ error: 'NeedsUserError' });
  expect(site.requests).toEqual([]);
});

test('a tool lasts for its conversation until it is kept; it has versions, and an import is checked again', async ({
  agent,
  client,
  openClient,
}) => {
  await client.call('create_tool', made('greet', 'return "one"', { tests: [{ input: {}, output: 'one' }] }));
  await client.call('create_tool', made('greet', 'return "two"'));
  const other = await openClient();
  await expect(other.call('greet')).rejects.toThrow('Tool not found');

  const { id: toolId } = (await agent.api.listMadeTools()).find(({ name }) => name === 'greet');
  await agent.api.keepMadeTool({ toolId });
  expect(await other.call('greet')).toBe('two');
  await agent.api.rollBackMadeTool({ toolId, version: 1 });
  expect(await other.call('greet')).toBe('one');

  const file = await agent.api.exportMadeTool({ toolId });
  await agent.api.deleteMadeTool({ toolId });
  await expect(agent.api.saveMadeTool({ file: { ...file, code: file.code.replace('one', 'evil') } })).rejects.toThrow(
    'not "one"',
  );
  await agent.api.saveMadeTool({ file });
  expect(await other.call('greet')).toBe('one');

  await agent.api.saveSettings({ factory: { enabled: false } });
  await expect(other.call('greet')).rejects.toThrow('turned off');
  await expect(other.call('create_tool', made('more', 'return 1'))).rejects.toThrow('turned off');
});

test('the same requirement is served from the cache, and the metrics count it', async ({
  agent,
  client,
  model,
  openClient,
}) => {
  model.script = [reply('return input.n * 2')];
  await client.call('create_tool', DOUBLE);
  const before = await agent.api.getFactoryMetrics();
  const other = await openClient();
  await other.call('create_tool', Object.fromEntries(Object.entries(DOUBLE).reverse()));
  expect([await other.call('double', { n: 4 }), model.requests.length]).toEqual(['8', 1]);
  const after = await agent.api.getFactoryMetrics();
  expect(after.cache_hit_rate).toBeGreaterThan(before.cache_hit_rate);
  expect(after.tool_execution_latency).toBeGreaterThan(0);
});

for (const how of ['edited', 'rolled back']) {
  test(`a tool that the user has ${how} is no longer served from the cache`, async ({
    agent,
    client,
    model,
    openClient,
  }) => {
    model.script = [reply('return input.n * 2'), reply('return input.n + input.n')];
    const requirement = { ...DOUBLE, name: 'twofold' };
    await client.call('create_tool', made('twofold', 'return 0'));
    await client.call('create_tool', requirement);
    const { id: toolId } = (await agent.api.listMadeTools()).find(({ name }) => name === 'twofold');
    await (await openClient()).call('create_tool', requirement);
    const file = { ...(await agent.api.exportMadeTool({ toolId })), code: 'const run = ({ n }) => 2 * n' };
    await (how === 'edited'
      ? agent.api.saveMadeTool({ file, toolId })
      : agent.api.rollBackMadeTool({ toolId, version: 1 }));
    await client.call('create_tool', requirement);
    expect((await agent.api.exportMadeTool({ toolId })).code).toContain('input.n + input.n');
  });
}

test('code that was never tested is not served from the cache', async ({ agent, client }) => {
  const failing = made('failing', 'return 1', { tests: [{ input: {}, output: 2 }] });
  await agent.api.saveSettings({ factory: { runTests: false } });
  await client.call('create_tool', failing);
  await agent.api.saveSettings({ factory: { runTests: true } });
  await expect(client.call('create_tool', failing)).rejects.toThrow('returned 1, not 2');
});

test('testCases is how many tests are made up, and with runTests off none is run', async ({ agent, client }) => {
  const failing = made('failing', 'return 1', { tests: [{ input: {}, output: 2 }] });
  await expect(client.call('create_tool', failing)).rejects.toThrow('returned 1, not 2');
  await agent.api.saveSettings({ factory: { runTests: false, testCases: 5 } });
  await client.call('create_tool', failing);
  expect(await client.call('failing')).toBe('1');
  const { id: toolId } = await agent.api.saveMadeTool({ file: { format: 1, ...made('sampled', 'return 1') } });
  expect((await agent.api.exportMadeTool({ toolId })).tests).toHaveLength(5);
});

test('a refused tool lowers the success rate, and a call that runs out of time raises the timeout rate', async ({
  agent,
  client,
}) => {
  await client.call('create_tool', made('spin', 'while (input.now) {} return 1', { constraints: { timeout: 1500 } }));
  await client.call('spin');
  const before = await agent.api.getFactoryMetrics();
  await expect(client.call('create_tool', made('broken', 'return process.pid'))).rejects.toThrow('not available');
  await client.attempt('spin', { now: true });
  const after = await agent.api.getFactoryMetrics();
  expect(after.tool_creation_success_rate).toBeLessThan(before.tool_creation_success_rate);
  expect(after.sandbox_timeout_rate).toBeGreaterThan(before.sandbox_timeout_rate);
});
