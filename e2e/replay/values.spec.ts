import { readCells } from '../../shared/sheets/read.ts';
import { made } from '../support/factory.ts';
import { call } from '../support/model.ts';
import { expect, test } from './learn.ts';

const entries = (values) => Object.entries(values).map(([name, value]) => ({ target: { name }, value }));

test("values from the user's sheet become inputs named for its columns, and the rest of it runs as a batch", async ({
  agent,
  crm,
  learn,
}) => {
  const csv = 'Person;Address\nAda;ada@example.com\nBo;bo@example.com';
  const files = [{ name: 'people.csv', mediaType: 'text/csv', base64: btoa(csv) }];
  const elements = entries({ Name: 'Ada', Email: 'ada@example.com' });
  const script = [
    call('read_file', { path: 'people.csv' }),
    call('fill_form', { elements, submit: { name: 'Add' } }),
    'Added.',
  ];
  const { id, tools } = await learn(crm.url, 'Enter the first row', script, { files });
  expect(tools).toEqual(['navigate_page', 'fill_form']);

  agent.answer = () => 'allow';
  const plan = { table: readCells(csv), rememberBy: 'address' };
  await agent.ending((await agent.api.startBatch({ workflowId: id, plan })).conversationId);
  expect(crm.contacts).toEqual([
    { name: 'Ada', email: 'ada@example.com' },
    { name: 'Bo', email: 'bo@example.com' },
  ]);
});

test('two values that happen to be equal are two inputs, and one that is repeated is one', async ({
  crm,
  flows,
  learn,
}) => {
  const values = { Chairs: '2', Floor: '2', Email: 'a@b.org', 'Confirm email': 'a@b.org' };
  crm.form = `${Object.keys(values).map((name) => `<input aria-label="${name}" name="${name}">`)}<button>Add</button>`;
  const script = [call('fill_form', { elements: entries(values), submit: { name: 'Add' } }), 'Ordered.'];
  const { id } = await learn(crm.url, 'Order 2 chairs to floor 2 for a@b.org', script);
  await flows.run(id, { chairs: '6', floor: '3', email: 'c@d.org' });
  expect(Object.values(crm.contacts[1])).toEqual(['6', '3', 'c@d.org', 'c@d.org']);
});

test("a site's own short answer, or its way of writing a value, becomes the commit's check", async ({ crm, learn }) => {
  const checks = [];
  for (const answer of ['Booked for Saturday', 'We will call (555) 123-4567']) {
    crm.onSubmit = () => answer;
    const script = [call('fill_form', { elements: entries({ Name: '5551234567' }), submit: { name: 'Add' } }), 'Done.'];
    checks.push(
      (await learn(crm.url, `Book 5551234567, try ${checks.length}`, script)).workflow.nodes.at(-2).config.check.text,
    );
  }
  expect(checks).toEqual(['Booked for', '{{input.name}}']);
});

test('a check on text that was typed holds when the site renders its markup', async ({ flows, learn, site }) => {
  const pages = [];
  site.serve(({ body }, response) => {
    pages.push(new URLSearchParams(`${body}`).get('text').replaceAll('\r', ''));
    response.end(
      pages
        .at(-1)
        .replace(/\*\*(.*?)\*\*/g, '<b>$1</b>')
        .replace(/\[\[.*?\|(.*?)\]\]|=+/g, '$1'),
    );
  }, '/page');
  const url = site.serve(
    '<form method="post" action="/page"><textarea name="text" aria-label="Text"></textarea><button>Save</button></form>',
  );
  const elements = [{ target: { name: 'Text' }, value: 'Open on Monday' }];
  const { id, workflow } = await learn(url, 'Write Open on Monday', [
    call('fill_form', { elements, submit: { name: 'Save' } }),
    'Done.',
  ]);
  expect(workflow.nodes.at(-2).config.check.text).toBe('{{input.text}}');
  const text = '== Hours ==\n\n**Closed** until [[wiki:dates|May]], sorry';
  expect([(await flows.run(id, { text })).status, pages.at(-1)]).toEqual(['done', text]);
});

test('each value comes from where it came from: the page, a tool, the date, a secret, the model or the file', async ({
  agent,
  flows,
  learn,
  model,
  site,
}) => {
  await agent.api.saveSecret({ name: 'pin', site: 'app.test', value: 'hush-hush' });
  let total = '41.50';
  const fields = ['Amount', 'Doubled', 'Month', 'Pin', 'Note', 'Kind'];
  const form = `<form method="post">${fields.map((name) => `<input aria-label="${name}" name="${name}">`).join('')}<button>File</button></form>`;
  const url = site.serve((_, response) => response.end(`<p>Total due: ${total} EUR</p>${form}`));
  const now = new Date();
  const lastMonth = new Date(Date.UTC(now.getFullYear(), now.getMonth() - 1)).toISOString().slice(0, 7);
  const values = [
    '41.50',
    '83',
    lastMonth,
    '{{secret:pin}}',
    'Please find the invoice attached, and thank you for your patience.',
    'Standard',
  ];
  const { id, workflow, review } = await learn(url, 'File last month’s invoice with a polite note', [
    call(
      'create_tool',
      made('twice', 'return { value: input.n * 2 }', { tests: [{ input: { n: '2' }, output: { value: 4 } }] }),
    ),
    call('twice', { n: '41.50' }),
    call('fill_form', {
      elements: fields.map((name, index) => ({ target: { name }, value: values[index] })),
      submit: { name: 'File' },
    }),
    'Filed.',
  ]);
  expect(review).toMatchObject([{ kind: 'model' }, { kind: 'constant', text: 'Kind: Standard' }]);
  expect(JSON.stringify(workflow)).not.toMatch(new RegExp(`41\\.50|hush|patience|${lastMonth}`));

  total = '7.25';
  model.script = ['With thanks.'];
  expect((await flows.run(id)).status).toBe('done');
  const sent = [...new URLSearchParams(site.requests.findLast(({ method }) => method === 'POST').body).values()];
  expect(sent).toEqual(['7.25', '14.5', lastMonth, 'hush-hush', 'With thanks.', 'Standard']);
});

test('an answer that took judgement is asked for again', async ({ flows, learn, model, site }) => {
  const { id, workflow } = await learn(site.serve('<p>The harvest was poor.</p>'), 'Summarise this page', [
    'A bad year.',
  ]);
  expect(JSON.stringify(workflow)).not.toContain('A bad year');
  site.serve('<p>The harvest was rich.</p>');
  model.script = ['A good year.'];
  expect((await flows.run(id)).data).toBe('A good year.');
  expect(model.requests[0].seen).toContain('was rich');
});
