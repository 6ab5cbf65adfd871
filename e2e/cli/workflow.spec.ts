import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { connectAgent } from '../support/agent.ts';
import { launch } from '../support/browser.ts';
import { test as base, expect, HEADLESS, processesOf } from '../support/cli.ts';
import { sendJson } from '../support/model.ts';
import { extensionPageIn } from '../support/panel.ts';
import { EVERYTHING } from '../support/tools.ts';
import { chain, tool } from '../support/workflows.ts';

const test = base.extend({
  /** Writes JSON in the command's home, and returns its path. */
  file: async ({ home }, use) =>
    use((name, content) => {
      writeFileSync(join(home, name), typeof content === 'string' ? content : JSON.stringify(content));
      return join(home, name);
    }),
});

const stdio = (home) => ({
  command: process.execPath,
  args: [EVERYTHING, 'stdio', home],
  env: { MARKER: 'from the file' },
});

test('a workflow gets its input, needs its grants, and prints its output', async ({ errand, file, site }) => {
  site.serve('Added', '/add');
  const url = site.serve(
    '<form method="post" action="/add"><input aria-label="Name" name="name"><button>Add</button></form>',
  );
  const steps = [
    tool('open', 'navigate_page', { url }),
    tool('add', 'fill_form', {
      elements: [{ target: { name: 'Name' }, value: '{{input.name}}' }],
      submit: { name: 'Add' },
    }),
  ];
  const run = [
    'workflow',
    file('add.json', chain(steps, { output: { added: '{{input.name}}' } })),
    '--input',
    '{"name": "Zoë"}',
    '--json',
    ...HEADLESS,
  ];
  expect(await errand([...run, '--yes']).exited).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('--allow app.test'),
  });
  expect(await errand([...run, '--allow', 'app.test']).exited).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('--yes'),
  });
  const { code, stdout } = await errand([...run, '--allow', 'app.test', '--yes']).exited;
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { status: 'done', output: { added: 'Zoë' } }]);
  expect(site.posts()).toMatchObject([{ body: 'name=Zo%C3%AB' }]);
});

test('a bad workflow, input or tools file exits 2 before anything runs @slow', async ({ errand, file, site }) => {
  const open = tool('open', 'navigate_page', { url: site.serve('Hello') });
  const good = file('good.json', chain([open]));
  const refusals = [
    [[file('bad.json', chain([open, tool('next', 'fly')]))], 'Node "next": config.toolName: Tool not found: fly'],
    [[file('llm.json', chain([open, { id: 'ask', type: 'LLM', config: { prompt: 'Why?' } }]))], 'Node "ask": No model'],
    [[file('broken.json', '{"format": 1,')], 'is not JSON'],
    [[good, '--input', '[1]'], '--input must be a JSON object'],
    [
      [good, '--tools', file('tools.json', { rest: [{ name: 'a', url: '/a', metod: 'GET' }] })],
      'rest[0]: Unrecognized key: "metod"',
    ],
  ];
  for (const [args, cause] of refusals) {
    expect(await errand(['workflow', ...args, '--allow', '*', ...HEADLESS]).exited).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(site.requests).toEqual([]);
});

test('all four kinds work over MCP; a stdio server ends with the command @slow', async ({
  file,
  home,
  openMcp,
  site,
}) => {
  const url = site.serve((request, response) => sendJson(response, 200, { asked: request.url }), '/order', 'api.test');
  const tools = file('tools.json', { rest: [{ name: 'get_order', url }], mcpServers: { all: stdio(home) } });
  const { client, call } = await openMcp([...HEADLESS, '--tools', tools, '--yes']);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['get_order', 'all__echo', 'table', 'calculate']),
  );
  expect(await call('all__get-env')).toContain('from the file');
  expect(await call('get_order', { id: 7 })).toBe('{"asked":"/order?id=7"}');
  expect(await call('calculate', { expression: '7 / 2' })).toBe('3.5');
  expect(await call('table', { action: 'add', rows: [{ a: 1 }] })).toContain('has 1 row');
  await expect(call('navigate_page', { url })).rejects.toThrow('--allow api.test');

  const servers = () => processesOf(`stdio ${home}`);
  process.kill(servers()[0].pid);
  await expect.poll(() => call('all__echo', { message: 'Back' }).catch(String)).toBe('Echo: Back');
  await client.close();
  await expect.poll(servers).toEqual([]);
});

test('the native host starts the programs of the file that was named to it, for the panel', async ({
  env,
  errand,
  file,
  home,
}) => {
  const profile = join(home, 'everyday');
  const tools = file('tools.json', { mcpServers: { all: { ...stdio(home), readOnly: ['echo'] } } });
  expect((await errand(['connect', '--profile', profile, '--tools', tools]).exited).code).toBe(0);
  const chrome = await launch({ profile, env });
  try {
    const agent = await connectAgent(chrome, await extensionPageIn(chrome));
    await expect.poll(async () => (await agent.api.listTools()).tools.map(({ name }) => name)).toContain('all__echo');
    const { conversationId } = await agent.api.tryTool({ name: 'all__echo', args: { message: 'Hi' } });
    expect((await agent.ending(conversationId)).text).toBe('Echo: Hi');
  } finally {
    await chrome.close();
  }
  await expect.poll(() => processesOf(`stdio ${home}`)).toEqual([]);
});

test('a step that fails after a commit is shown with a screenshot, and is not reported as unsent', async ({
  errand,
  file,
  home,
  site,
}) => {
  const url = site.serve('<form method="post" action="/gone"><button>Add</button></form>');
  const steps = [tool('open', 'navigate_page', { url }), tool('add', 'click', { target: { name: 'Add' } })];
  const out = join(home, 'out.json');
  const flags = ['--out', out, '--allow', 'app.test', '--yes', ...HEADLESS];
  const { code, stderr } = await errand(['workflow', file('add.json', chain(steps)), ...flags]).exited;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Node "add".*HTTP error 404.*Something was sent/s)]);
  const [, picture] = /left it: (.*)/.exec(stderr);
  expect([readFileSync(picture, 'hex').slice(0, 4), JSON.parse(readFileSync(out))[0].status]).toEqual([
    'ffd8',
    'unknown',
  ]);
  rmSync(dirname(picture), { recursive: true });
});
