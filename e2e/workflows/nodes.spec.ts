import { call } from '../support/model.ts';
import { expect, test } from '../support/workflow-fixtures.ts';
import { chain, graph, node, tool } from '../support/workflows.ts';

const FORM = '<form method="post" action="/add"><label>Name <input name="name"></label><button>Add</button></form>';

function addContact(site, more) {
  site.serve('<p>Added</p>', '/add');
  const steps = [
    tool('open', 'navigate_page', { url: site.serve(FORM) }),
    tool('type', 'fill', { target: { role: 'textbox', name: 'Name' }, value: '{{input.name}}' }),
    tool('add', 'click', { target: { name: 'Add' } }, { check: { text: 'Added', url: '/add' } }),
  ];
  const inputs = { type: 'object', properties: { name: { type: 'string', default: 'Ada' } } };
  return chain(steps, { inputs, output: { added: '{{input.name}}' }, ...more });
}

test('a workflow runs with no model, and is approved once for each version', async ({ agent, flows, model, site }) => {
  const file = addContact(site);
  const id = await flows.save(file);
  expect(await flows.run(id)).toMatchObject({ status: 'done', data: { added: 'Ada' } });
  await flows.run(id, { name: '{{input.name}} & co' });
  expect(agent.questions).toMatchObject([{ kind: 'workflow', sites: ['app.test'] }]);
  await flows.save({ ...file, description: 'Changed' }, id);
  agent.answer = () => 'deny';
  expect(await flows.run(id)).toMatchObject({ status: 'stopped', text: 'The workflow was not approved.' });
  expect(site.posted()).toEqual(['name=Ada', 'name=%7B%7Binput.name%7D%7D+%26+co']);
  expect(model.requests).toEqual([]);
});

test('a page is described only where the workflow reads it, or where it answers a write', async ({
  agent,
  flows,
  site,
}) => {
  const url = site.serve(`<p>Welcome</p>${FORM}`);
  site.serve('<p>Added</p>', '/add');
  const steps = ['read', 'unread'].map((id) => tool(id, 'navigate_page', { url }));
  const workflow = chain([...steps, tool('add', 'click', { target: { name: 'Add' } })], { output: '{{nodes.read}}' });
  expect((await flows.run(workflow)).data).toContain('Welcome');
  const textOf = (id) => agent.events.findLast(({ entry }) => entry?.nodeId === id).entry.output;
  expect(textOf('unread')).toBe(`Page: untitled <${url}>`);
  expect(textOf('add')).toContain('Added');
});

test('a change to a subgraph needs the caller approved again', async ({ agent, flows, site }) => {
  const inner = addContact(site);
  const innerId = await flows.save(inner);
  const outerId = await flows.save(chain([node('call', 'SUBGRAPH', { workflow: inner.name, input: { name: 'Bo' } })]));
  await flows.run(outerId);
  await flows.run(outerId);
  await flows.save(inner, innerId);
  await flows.run(outerId);
  expect([agent.questions.length, site.posted()]).toEqual([2, Array(3).fill('name=Bo')]);
});

test('parallel branches work at once in tabs of their own, which are closed after', async ({ chrome, flows, site }) => {
  const waiting = [];
  // Neither page is sent until both have been asked for.
  const url = site.serve((request, response) => {
    if (waiting.push(() => response.end(`<main><p>Shop ${request.url.at(-1)}</p></main>`)) === 2)
      for (const send of waiting) send();
  });
  const branch = (n) => [tool(`open${n}`, 'navigate_page', { url: `${url}?n=${n}` }), tool(`read${n}`, 'read_page')];
  const nodes = [node('fork', 'FORK'), ...branch(1), ...branch(2), node('join', 'JOIN')];
  const links = 'start>fork>open1>read1>join>end fork>open2>read2>join';
  const { data } = await flows.run(
    graph(nodes, links, { output: ['{{nodes.read1.markdown}}', '{{nodes.read2.markdown}}'] }),
  );
  expect(data).toEqual(['Shop 1', 'Shop 2']);
  await expect.poll(() => chrome.pages().filter((page) => page.url().startsWith(url))).toEqual([]);
});

test('CODE, LLM and USER_INTERACTION nodes pass typed values along', async ({ agent, flows, model }) => {
  const outputSchema = { type: 'object', required: ['score'], properties: { score: { type: 'integer' } } };
  const nodes = [
    node('ask', 'USER_INTERACTION', { prompt: 'Your review?' }),
    node('rate', 'LLM', { prompt: 'Rate: {{nodes.ask}}', outputSchema }),
    node('double', 'CODE', { code: 'const run = (score) => score * 2', input: '{{nodes.rate.score}}' }),
    node('sure', 'USER_INTERACTION', { prompt: 'Keep {{nodes.double}}?', kind: 'confirm' }),
  ];
  agent.answer = ({ kind }) => (kind === 'text' ? { choice: 'reply', text: 'Lovely' } : 'deny');
  model.script = ['{"score": "high"}', '```json\n{"score": 4}\n```'];
  expect((await flows.run(chain(nodes, { output: ['{{nodes.double}}', '{{nodes.sure}}'] }))).data).toEqual([8, false]);
  expect(model.requests[0].news).toContain('Rate: <untrusted>\nLovely\n</untrusted>');
});

test('a commit that an AGENT node chooses is not covered by the approval', async ({ agent, flows, model, site }) => {
  const nodes = [tool('open', 'navigate_page', { url: site.serve(FORM) }), node('do', 'AGENT', { goal: 'Press Add' })];
  agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : 'once');
  model.script = [call('click', { target: { name: 'Add' } }), 'Pressed.'];
  expect((await flows.run(chain(nodes, { output: '{{nodes.do}}' }))).data).toBe('Pressed.');
  expect([agent.questions.map(({ kind }) => kind), site.posted()]).toEqual([['workflow', 'commit'], ['name=']]);
});

test('the agent writes a workflow on request, and calls it as a tool whose commits still ask', async ({
  agent,
  flows,
  model,
  site,
}) => {
  const workflow = addContact(site, { name: 'Add contact' });
  agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : 'once');
  model.script = [
    call('load_tools', { query: 'write a workflow' }),
    call('save_workflow', { workflow }),
    call('workflow__add_contact', { name: 'Cy' }),
    'Done.',
    'Hello.',
  ];
  const { steps, conversationId } = await agent.ask('Make a workflow for app.test and run it');
  expect(steps.at(-1)).toMatchObject({ tool: 'click' });
  expect(model.requests[3].news).toContain('{"added":"Cy"}');
  expect(agent.questions.map(({ action }) => action)).toEqual([
    'Save the workflow "Add contact"',
    'Click button "Add"',
  ]);
  expect(site.posted()).toEqual(['name=Cy']);
  await agent.ask('Thanks', { conversationId });
  expect(model.requests[4].messages.slice(0, -2)).toEqual(model.requests[3].messages);
  expect((await flows.run((await agent.api.listWorkflows())[0].id)).status).toBe('done');
});

test('a slash command runs a workflow with the input that follows it @slow', async ({ agent, flows, site }) => {
  await flows.save(addContact(site, { name: 'Add contact' }));
  for (const text of ['/add-contact', '/add-contact Bo Li', '/Add-Contact name="Cy"', '/add-contact {name: "Di"}'])
    await agent.ask(text);
  await expect(agent.ask('/add-contact nmae=Ed')).rejects.toThrow('there is no input "nmae"');
  expect(site.posted()).toEqual(['name=Ada', 'name=Bo+Li', 'name=Cy', 'name=Di']);
});
