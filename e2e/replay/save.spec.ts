import { readCells } from '../../shared/sheets/read.ts';
import { FIELDS, serveCrm } from '../support/crm.ts';
import { made } from '../support/factory.ts';
import { call, uidIn } from '../support/model.ts';
import { startTiddlyWiki, writeTiddler } from '../support/tiddlywiki.ts';
import { test as base, expect } from '../support/workflow-fixtures.ts';

const test = base.extend({
  /** Does a task with the scripted model, and saves it. The model has no turns left after that. */
  learn: async ({ agent, flows, model }, use) =>
    use(async (url, task, script, options) => {
      agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : 'once');
      await agent.open(url);
      model.script = script;
      const { conversationId, status, text } = await agent.ask(task, options);
      expect(status, text).toBe('done');
      const draft = await agent.api.draftWorkflow({ conversationId });
      model.requests.length = 0;
      return {
        ...draft,
        id: await flows.save(draft.workflow),
        tools: draft.workflow.nodes.flatMap(({ config }) => config.toolName ?? []),
      };
    }),
});

const TASK = 'Add Ada Lovelace with the email ada@example.com';

test('a run becomes a workflow that takes other inputs, reads its answer again, and needs no model', async ({
  agent,
  flows,
  learn,
  model,
  site,
}) => {
  const crm = serveCrm(site);
  const { id, workflow, tools } = await learn(crm.url, TASK, crm.script('Ada Lovelace', 'ada@example.com'));
  expect(tools).toEqual(['navigate_page', 'fill', 'fill', 'click']);
  expect(workflow.inputs.properties).toEqual({
    name: { type: 'string', default: 'Ada Lovelace' },
    email: { type: 'string', default: 'ada@example.com' },
  });
  expect(workflow.learned.sent).toEqual({ name: 'Ada Lovelace', email: 'ada@example.com' });
  expect(workflow.nodes[4].config).toMatchObject({ commit: true, check: { text: 'Contact saved', url: '/contacts' } });

  const { input, workflowId } = await agent.api.suggestWorkflow({ text: 'add Bo Li with the email bo@example.com.' });
  expect(await flows.run(workflowId, input)).toMatchObject({ status: 'done', data: 'C-1002' });
  expect([workflowId, crm.contacts[1], model.requests]).toEqual([id, { name: 'Bo Li', email: 'bo@example.com' }, []]);
  expect(await agent.api.suggestWorkflow({ text: 'Delete Bo Li' })).toBeUndefined();
});

const entries = (values) => Object.entries(values).map(([name, value]) => ({ target: { name }, value }));

test("values from the user's sheet become inputs named for its columns, and the rest of it runs as a batch", async ({
  agent,
  learn,
  site,
}) => {
  const crm = serveCrm(site);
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
  flows,
  learn,
  site,
}) => {
  const crm = serveCrm(site);
  const values = { Chairs: '2', Floor: '2', Email: 'a@b.org', 'Confirm email': 'a@b.org' };
  crm.form = `${Object.keys(values).map((name) => `<input aria-label="${name}" name="${name}">`)}<button>Add</button>`;
  const script = [call('fill_form', { elements: entries(values), submit: { name: 'Add' } }), 'Ordered.'];
  const { id } = await learn(crm.url, 'Order 2 chairs to floor 2 for a@b.org', script);
  await flows.run(id, { chairs: '6', floor: '3', email: 'c@d.org' });
  expect(Object.values(crm.contacts[1])).toEqual(['6', '3', 'c@d.org', 'c@d.org']);
});

test("a site's own short answer, or its way of writing a value, becomes the commit's check", async ({
  learn,
  site,
}) => {
  const crm = serveCrm(site);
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

test('a tiddler written once is written again with other words', async ({ flows, learn, model }) => {
  const wiki = await startTiddlyWiki();
  try {
    const task = 'Write a tiddler Market list that says Figs and walnuts, then search for market';
    const { id, workflow } = await learn(wiki.url, task, writeTiddler('Market list', 'Figs and walnuts', 'market'));
    await expect.poll(() => wiki.textOf('Market list')).toBe('Figs and walnuts');
    const values = ['Reading list', 'Two novels', 'novels'];
    const input = Object.fromEntries(
      Object.keys(workflow.inputs.properties).map((name, index) => [name, values[index]]),
    );
    const { status, text } = await flows.run(id, input);
    expect(status, text).toBe('done');
    await expect.poll(() => wiki.textOf('Reading list')).toBe('Two novels');
    expect(model.requests).toEqual([]);
  } finally {
    wiki.close();
  }
});

test('replay survives ten cosmetic changes, and stops at each change of meaning @slow', async ({
  agent,
  flows,
  learn,
  site,
}) => {
  test.slow();
  const crm = serveCrm(site);
  const { id } = await learn(crm.url, TASK, crm.script('Ada Lovelace', 'ada@example.com'));
  const [name, email, add] = [
    '<label>Name <input name="name"></label>',
    '<label>Email <input name="email"></label>',
    '<button>Add</button>',
  ];
  const cosmetic = [
    email + name + add,
    `<div><div>${name}</div></div><section>${email}</section><p>${add}</p>`,
    `<label for="x1">Name</label><input id="x1" class="new" name="name">${email}${add}`,
    `<input aria-label="Name" name="name">${email}${add}`,
    `${FIELDS}<input type="submit" value="Add">`,
    `${FIELDS}<button><svg width="8" height="8"></svg><span> ADD </span></button>`,
    `<p style="height: 3000px">News</p>${FIELDS}${add}`,
    `${FIELDS}<button hidden>Add</button>${add}`,
    `<table><tr><td>${name}<tr><td>${email}</table><button type="button">Help</button>${add}`,
    `${FIELDS}<script>setTimeout(() => document.forms[0].insertAdjacentHTML('beforeend', '${add}'), 300)</script>`,
  ];
  for (const [index, form] of cosmetic.entries()) {
    crm.form = form;
    await flows.run(id, { name: `Change ${index}` });
    expect(crm.contacts.at(-1), form).toEqual({ name: `Change ${index}`, email: 'ada@example.com' });
  }
  await agent.useModel({ baseUrl: site.url('/no-model') });
  for (const form of [
    `${FIELDS}<button>Delete</button>`,
    FIELDS + add + add,
    `<label>Company <input name="name"></label>${email}${add}`,
  ]) {
    crm.form = form;
    expect((await flows.run(id)).status, form).toBe('failed');
  }
  expect(crm.contacts).toHaveLength(11);
});

test('repetition folds into a loop over rows that are found by their text', async ({ flows, learn, site }) => {
  site.serve('', '/star');
  const rows = ['Oak', 'Elm', 'Ash', 'Fir', 'Yew'].map(
    (tree) => `<li>${tree} <button onclick="fetch('/star?${tree}', { method: 'POST' }); this.after('!')">Star</button>`,
  );
  const star =
    (tree) =>
    ({ seen }) =>
      call('click', { uid: new RegExp(`${tree} \\[(\\w+)`).exec(seen)[1] });
  const { id, workflow, tools } = await learn(site.serve(`<ul>${rows.join('')}</ul>`), 'Star Oak, Ash and Yew', [
    star('Oak'),
    star('Ash'),
    star('Yew'),
    'Starred.',
  ]);
  expect([tools, workflow.nodes[3].config.commit]).toEqual([['navigate_page', 'click'], true]);
  await flows.run(id, { items: [{ row: 'Fir' }, { row: 'Elm' }] });
  expect(site.requests.filter(({ method }) => method === 'POST').map(({ query }) => query.slice(1))).toEqual([
    'Oak',
    'Ash',
    'Yew',
    'Fir',
    'Elm',
  ]);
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

test('a scrape of 60 pages, run again, reports exactly what was added, changed and removed @slow', async ({
  flows,
  learn,
  model,
  site,
}) => {
  test.slow();
  const products = Array.from({ length: 300 }, (_, id) => ({ id, name: `Lamp ${id}`, price: `$${id}.00` }));
  const url = site.serve((request, response) => {
    const page = Number(new URL(request.url, 'http://x').searchParams.get('page') ?? 0);
    const cards = products
      .slice(page * 5, page * 5 + 5)
      .map(({ id, name, price }) => `<li><a class=name href="/p/${id}">${name}</a> <span class=price>${price}</span>`);
    response.end(
      `<ul>${cards.join('')}</ul>${page * 5 + 5 < products.length ? `<a href="?page=${page + 1}">Next</a>` : ''}`,
    );
  });
  const rowOf = ({ id, name, price }) => ({ name, price, link: site.url(`/p/${id}`) });
  const { id } = await learn(url, 'Collect every product', [
    ({ seen }) => call('extract', { fields: ['name', 'price', 'link', 'colour'], next: uidIn(seen, /^Next/) }),
    ({ news }) => {
      expect(news).toContain('Read 300 rows from 60 pages');
      return 'Collected.';
    },
  ]);

  const [removed] = products.splice(7, 1);
  const before = rowOf(products[150]);
  products[150].price = '$1.25';
  products.push({ id: 900, name: 'Desk', price: '$80.00' }, { id: 901, name: 'Chair', price: '$40.00' });
  const { data, text } = await flows.run(id);
  expect(data, text).toEqual({
    added: products.slice(-2).map(rowOf),
    changed: [{ before, after: rowOf(products[150]) }],
    removed: [rowOf(removed)],
    complete: true,
  });
  expect(model.requests).toEqual([]);
});

test('a saved search is compared with the last one for the same words', async ({ flows, learn, site }) => {
  const url = site.serve((request, response) => {
    const word = new URL(request.url, 'http://x').searchParams.get('q');
    const card = (n) => `<li><a class=name href="/${word}/${n}">${word} ${n}</a> <span class=price>$${n}.00</span>`;
    response.end(`<ul>${[1, 2, 3].map(card).join('')}</ul>`);
  });
  const { id } = await learn(url, 'Collect every lamp', [
    call('navigate_page', { url: `${url}?q=lamp` }),
    call('extract', { fields: ['name', 'price'] }),
    'Collected.',
  ]);
  const { added, removed } = (await flows.run(id, { q: 'desk' })).data;
  expect([added.length, removed]).toEqual([3, []]);
  expect((await flows.run(id)).data).toMatchObject({ added: [], changed: [], removed: [] });
});
