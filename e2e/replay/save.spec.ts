import { FIELDS } from '../support/crm.ts';
import { call } from '../support/model.ts';
import { startTiddlyWiki, writeTiddler } from '../support/tiddlywiki.ts';
import { expect, test } from './learn.ts';

const TASK = 'Add Ada Lovelace with the email ada@example.com';

test('a run becomes a workflow that takes other inputs, reads its answer again, and needs no model', async ({
  agent,
  crm,
  flows,
  learn,
  model,
}) => {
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

test('a tiddler written once is written again with other words @slow', async ({ flows, learn, model }) => {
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
  crm,
  flows,
  learn,
  site,
}) => {
  test.slow();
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
    (tree) =>
      `<li>${tree} <button onclick="fetch('/star?${tree}', { method: 'POST' }); news.innerText = 'Added ${tree} to your list'">Star</button>`,
  );
  const url = site.serve(`<ul>${rows.join('')}</ul><p id="news">`);
  const star =
    (tree) =>
    ({ seen }) =>
      call('click', { uid: new RegExp(`${tree} \\[(\\w+)`).exec(seen)[1] });
  const { id, workflow, tools } = await learn(url, 'Star Oak, Ash and Yew', [
    star('Oak'),
    star('Ash'),
    star('Yew'),
    'Starred.',
  ]);
  expect([tools, workflow.nodes[3].config.commit]).toEqual([['navigate_page', 'click'], true]);
  expect(workflow.nodes[3].config.check).toEqual({ text: 'Added {{item.row}} to your list' });
  expect((await flows.run(id, { items: [{ row: 'Fir' }, { row: 'Elm' }] })).status).toBe('done');
  expect(site.posts().map(({ query }) => query.slice(1))).toEqual(['Oak', 'Ash', 'Yew', 'Fir', 'Elm']);
});
