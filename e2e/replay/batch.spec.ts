import { FIELDS, peopleTable } from '../support/crm.ts';
import { survivesEverything } from '../support/hard-batch.ts';
import { call } from '../support/model.ts';
import { follow, killWorker } from '../support/worker.ts';
import { test as base, expect } from '../support/workflow-fixtures.ts';
import { tool } from '../support/workflows.ts';

const test = base.extend({
  /** Runs a batch of the CRM's workflow to its end. A model could heal a row, so the one that is set does nothing. */
  runBatch: async ({ agent, crm, flows, model }, use) => {
    model.script = () => 'Nothing here means that.';
    agent.answer = () => 'allow';
    let workflowId: string;
    await use(async (plan) => {
      workflowId ??= await flows.save(crm.workflow);
      const { conversationId } = await agent.api.startBatch({ workflowId, plan });
      const ending = await agent.ending(conversationId);
      const statuses = async () => (await agent.api.readBatch({ conversationId })).rows.map(({ status }) => status);
      return { ...ending, statuses };
    });
  },
});

test('the first row is rehearsed up to its commit, and one answer covers the batch', async ({
  agent,
  crm,
  runBatch,
}) => {
  agent.answer = ({ kind }) => (kind === 'batch' ? 'deny' : 'allow');
  const refused = await runBatch({ table: peopleTable(6), parallel: 3 });
  expect(agent.questions.at(-1)).toMatchObject({
    kind: 'batch',
    rows: 6,
    values: [{ value: 'Person 0' }, { value: 'p0@example.com' }],
  });
  expect([crm.contacts, await refused.statuses()]).toEqual([[], Array(6).fill('pending')]);

  agent.answer = () => 'allow';
  expect(await agent.resume(refused.conversationId)).toMatchObject({ status: 'done', text: '6 done.' });
  expect([agent.questions.length, crm.contacts.toSorted((a, b) => a.name.localeCompare(b.name))]).toEqual([
    3,
    peopleTable(6).rows.map(({ Name, Email }) => ({ name: Name, email: Email })),
  ]);
});

test('a bad row is reported before any runs, and an empty cell does not get the default', async ({ crm, runBatch }) => {
  const table = {
    columns: ['NAME', 'e-mail'],
    rows: [
      { NAME: 'Ada', 'e-mail': '' },
      { NAME: '', 'e-mail': 'x' },
    ],
    lines: [2, 4],
  };
  await expect(runBatch({ table })).rejects.toThrow('Row 4: NAME is empty. Nothing was run.');
  await expect(runBatch({ table: { columns: ['Name', 'Emails'], rows: [{ Name: 'Ada' }] } })).rejects.toThrow(
    'Rename "Emails"',
  );
  await runBatch({ table: { ...table, rows: table.rows.slice(0, 1) } });
  expect(crm.contacts).toEqual([{ name: 'Ada', email: '' }]);
});

test('a date in another form than the one that was shown is reported before any row runs', async ({
  crm,
  runBatch,
}) => {
  crm.workflow.inputs.properties.name.default = '2025-03-04';
  const table = { columns: ['Name'], rows: [{ Name: '2024-01-02' }, { Name: '01/02/2024' }] };
  await expect(runBatch({ table })).rejects.toThrow(/^Row 2: Name is "01\/02\/2024"; write a date as YYYY-MM-DD/);
});

test('a row that sent nothing can be retried; one that may have is left to the user', async ({
  agent,
  crm,
  runBatch,
}) => {
  const { form } = crm;
  crm.workflow.nodes.splice(5, 0, {
    id: 'see',
    type: 'TOOL',
    config: { toolName: 'wait_for', parameters: { text: 'saved' }, timeoutMs: 2000 },
  });
  crm.workflow.edges.splice(-1, 1, { from: 'add', to: 'see' }, { from: 'see', to: 'end' });
  crm.onSubmit = ({ name }) => {
    if (name === 'Person 1') crm.form = `${FIELDS}<button disabled>Add</button>`;
    return name === 'Person 1' ? 'Something went wrong' : undefined;
  };
  const { conversationId, status, statuses } = await runBatch({ table: peopleTable(3) });
  expect([status, await statuses()]).toEqual(['needs_user', ['done', 'unknown', 'failed']]);

  crm.form = form;
  const from = agent.events.length;
  await agent.api.retryFailedRows({ conversationId });
  await agent.ending(conversationId, from);
  await agent.api.settleRow({ conversationId, index: 1, happened: true });
  expect([await statuses(), crm.names()]).toEqual([Array(3).fill('done'), ['Person 0', 'Person 1', 'Person 2']]);
});

test('a healed commit that is not borne out leaves its row unknown, and scrolling heals nothing', async ({
  agent,
  crm,
  model,
  runBatch,
}) => {
  crm.form = `${FIELDS}<p style="height: 200vh"><a href="/elsewhere">Onward</a>`;
  Object.assign(crm.workflow.nodes[4].config, { timeoutMs: 500, check: { url: '/new' } });
  model.script = [
    call('scroll', { direction: 'down' }),
    'Done.',
    call('click', { target: { name: 'Onward' } }),
    'Done.',
  ];
  const { conversationId } = await runBatch({ table: peopleTable(2) });
  expect((await agent.api.readBatch({ conversationId })).rows).toMatchObject([
    { status: 'failed', error: expect.stringContaining('timeout'), screenshot: { mediaType: 'image/jpeg' } },
    { status: 'unknown', error: expect.stringContaining('The check failed') },
  ]);
});

test('a pause lets the row in flight finish', async ({ agent, crm, runBatch }) => {
  crm.onSubmit = async ({ name }) => void (name === 'Person 1' && (await agent.api.pauseWorkflow(agent.events.at(-1))));
  const { conversationId, status, statuses } = await runBatch({ table: peopleTable(4) });
  expect([status, await statuses()]).toEqual(['paused', ['done', 'done', 'pending', 'pending']]);
  expect([(await agent.resume(conversationId)).text, crm.contacts.length]).toEqual(['4 done.', 4]);
});

test('a corrected sheet skips the rows that are in, and the one that was demonstrated', async ({ crm, runBatch }) => {
  crm.workflow.learned = { request: '', ms: 0, tokens: 0, sent: { email: 'ada@example.com' } };
  // A default that was edited afterwards has never been sent.
  crm.workflow.inputs.properties.email.default = 'p1@example.com';
  const { columns, rows } = peopleTable(3);
  await runBatch({ table: { columns, rows: rows.slice(0, 2) }, rememberBy: 'email' });
  const corrected = [{ Name: 'Ada', Email: 'Ada@example.com' }, ...rows];
  expect((await runBatch({ table: { columns, rows: corrected }, rememberBy: 'email' })).text).toBe('4 done.');
  expect(crm.names()).toEqual(['Person 0', 'Person 1', 'Person 2']);
});

test('with several tabs, a field that another tab has changed is not sent', async ({ crm, runBatch }) => {
  crm.form +=
    '<script>document.forms[0].email.oninput = () => { document.forms[0].name.value = "From another tab" }</script>';
  const { statuses } = await runBatch({ table: peopleTable(1), parallel: 2 });
  expect([await statuses(), crm.contacts]).toEqual([['failed'], []]);
});

test('fields are read back before a fill_form that submits', async ({ crm, runBatch }) => {
  crm.form += '<script>document.forms[0].email.oninput = () => { document.forms[0].name.value = "Other" }</script>';
  crm.form += '<label>Note <input name="note"></label>';
  const parameters = { elements: [{ target: { name: 'Note' }, value: 'Hi' }], submit: { name: 'Add' } };
  Object.assign(crm.workflow.nodes[4].config, { toolName: 'fill_form', parameters });
  const { statuses } = await runBatch({ table: peopleTable(1), parallel: 2 });
  expect([await statuses(), crm.contacts]).toEqual([['failed'], []]);
});

test('fields that were sent are not looked for in the empty form that follows', async ({ crm, runBatch }) => {
  crm.onSubmit = () => `${FIELDS}<button onclick="this.remove()">Dismiss</button>`;
  crm.workflow.nodes.splice(5, 0, tool('dismiss', 'click', { target: { name: 'Dismiss' } }));
  crm.workflow.edges.splice(-1, 1, { from: 'add', to: 'dismiss' }, { from: 'dismiss', to: 'end' });
  expect((await runBatch({ table: peopleTable(1), parallel: 2 })).text).toBe('1 done.');
});

const insert = ({ workflow }, node, after, before) => {
  workflow.nodes.push(node);
  workflow.edges.find(({ from }) => from === after).to = node.id;
  workflow.edges.push({ from: node.id, to: before });
};

test('a field that changes after an earlier click is still caught before the commit', async ({ crm, runBatch }) => {
  crm.form += `<button type="button" onclick="form.name.value = 'From another tab'">Next</button>`;
  insert(crm, tool('next', 'click', { target: { name: 'Next' } }), 'email', 'add');
  const { statuses } = await runBatch({ table: peopleTable(1), parallel: 2 });
  expect([await statuses(), crm.contacts]).toEqual([['failed'], []]);
});

test('a field that the last fill of a submitting fill_form changes is not sent', async ({ crm, runBatch }) => {
  crm.form += `<label>Note <input oninput="if (value === 'Person 1') form.name.value = 'Other'"></label>`;
  const parameters = { elements: [{ target: { name: 'Note' }, value: '{{input.name}}' }], submit: { name: 'Add' } };
  Object.assign(crm.workflow.nodes[4].config, { toolName: 'fill_form', parameters });
  const { statuses } = await runBatch({ table: peopleTable(2), parallel: 2 });
  expect([await statuses(), crm.names()]).toEqual([['done', 'failed'], ['Person 0']]);
});

test('a field that a click takes the value of, and a choice by its value, pass the reading back', async ({
  crm,
  runBatch,
}) => {
  crm.form += `<button type="button" onclick="form.email.value = ''; this.after('Kept')">Keep</button>
    <select aria-label="Team" name="team"><option value="r">Red<option value="b">Blue</select>`;
  insert(crm, tool('team', 'fill', { target: { name: 'Team' }, value: 'b' }), 'email', 'add');
  insert(crm, tool('keep', 'click', { target: { name: 'Keep' } }), 'team', 'add');
  await runBatch({ table: peopleTable(1), parallel: 2 });
  expect(crm.contacts).toEqual([{ name: 'Person 0', email: '', team: 'b' }]);
});

test('a row is done when the site shows its value in another form', async ({ crm, runBatch }) => {
  const shown = { 5551234567: '(555) 123-4567', '2025-03-04': '4 March 2025', zoë: '<a href="/">ZOE</a>' };
  crm.workflow.nodes[4].config.check = { text: 'Added {{input.name}}' };
  crm.onSubmit = ({ name }) => `Added ${shown[name]}`;
  const rows = Object.keys(shown).map((Name) => ({ Name }));
  expect((await runBatch({ table: { columns: ['Name'], rows } })).text).toBe('3 done.');
});

test('a row that the site refuses is not done, though the page repeats its value', async ({
  agent,
  crm,
  runBatch,
  site,
}) => {
  crm.workflow.nodes[4].config.check = { text: '{{input.name}}' };
  site.serve((_, response) => response.writeHead(409).end('Person 0 is there already'), '/contacts');
  crm.form = `${FIELDS.replace('name="name"', 'name="name" pattern=".*0"')}<button>Add</button>`;
  const { conversationId } = await runBatch({ table: peopleTable(2) });
  const screenshot = { mediaType: 'image/jpeg' };
  expect((await agent.api.readBatch({ conversationId })).rows).toMatchObject([
    { status: 'unknown', error: expect.stringContaining('HTTP error 409'), screenshot },
    { status: 'unknown', error: expect.stringContaining('The form rejects textbox "Name"'), screenshot },
  ]);
});

test('a value that only stands in the form again does not pass for saved @slow', async ({ crm, runBatch }) => {
  test.slow();
  crm.workflow.nodes[4].config.check = { text: '{{input.name}}' };
  crm.onSubmit = ({ name }) => `Try again <input aria-label="Name" value="${name}">`;
  expect((await runBatch({ table: peopleTable(1) })).text).toBe('1 unknown.');
});

test('an unknown row can be settled while the batch runs, and then runs in it', async ({ agent, runBatch, site }) => {
  const answered = [];
  site.serve(async ({ body }, response) => {
    const count = answered.push(new URLSearchParams(`${body}`).get('name'));
    const { conversationId } = agent.events.at(-1);
    if (count === 2) await agent.api.settleRow({ conversationId, index: 0, happened: false });
    response.writeHead(count === 1 ? 503 : 200).end('Answered');
  }, '/contacts');
  const { text } = await runBatch({ table: peopleTable(3) });
  expect([text, answered]).toEqual(['3 done.', ['Person 0', 'Person 1', 'Person 0', 'Person 2']]);
});

test('the rehearsal shows each field as it would be sent, for the rows that are not in yet', async ({
  agent,
  crm,
  runBatch,
}) => {
  crm.form += '<label>Note <input name="note"></label><label>Team <input name="team"></label>';
  const elements = [
    { target: { name: 'Note' }, value: 'Dear {{input.name}}' },
    { target: { name: 'Team' }, value: 'Red' },
  ];
  insert(crm, tool('more', 'fill_form', { elements }), 'email', 'add');
  await runBatch({ table: peopleTable(1), rememberBy: 'email' });
  let table: unknown;
  agent.answer = async () => {
    table = await agent.api.rehearseBatch({ conversationId: agent.events.at(-1).conversationId });
    return 'allow';
  };
  await runBatch({ table: peopleTable(2), rememberBy: 'email' });
  const [Name, Email, Note, Team] = Object.values(crm.contacts[1]);
  expect([agent.questions.at(-1).rows, table.rows, Note]).toEqual([1, [{ Name, Email, Note, Team }], 'Dear Person 1']);
});

test('a workflow that is renamed still knows the rows that it sent', async ({ agent, crm, flows, runBatch }) => {
  const plan = { table: peopleTable(1), rememberBy: 'email' };
  await runBatch(plan);
  const [{ id }] = await agent.api.listWorkflows();
  await flows.save({ ...crm.workflow, name: `${crm.workflow.name} again` }, id);
  expect([(await runBatch(plan)).text, crm.names()]).toEqual(['1 done.', ['Person 0']]);
});

test('a row whose tab closes gets one more try, with no model, unless it has sent something', async ({
  crm,
  extensionPage,
  model,
  runBatch,
  site,
}) => {
  const closeTab = () =>
    extensionPage.evaluate(async (url) => {
      const tabs = await chrome.tabs.query({});
      await chrome.tabs.remove(tabs.find((tab) => [tab.url, tab.pendingUrl].includes(url)).id);
    }, crm.url);
  const closings = [true, false, true, true, false, false];
  site.serve(async (_, response) => {
    if (closings.shift()) await closeTab();
    response.end(`<form method="post" action="/contacts">${crm.form}</form>`);
  }, '/new');
  crm.onSubmit = ({ name }) => (name === 'Person 2' ? closeTab() : undefined);
  const { statuses } = await runBatch({ table: peopleTable(4) });
  expect(await statuses()).toEqual(['done', 'failed', 'unknown', 'done']);
  expect([crm.names(), closings, model.requests]).toEqual([['Person 0', 'Person 2', 'Person 3'], [], []]);
});

test('a worker that Chrome is stopping does not blame a row for it', async ({
  agent,
  chrome: context,
  crm,
  extensionPage,
  flows,
}) => {
  const worker = context.serviceWorkers().at(-1);
  // A real one is in this state for a few milliseconds, in about one stop of thirty.
  await worker.evaluate(() => {
    const refuse = () => Promise.reject(new Error('No SW'));
    chrome.tabs.create = chrome.windows.create = () => {
      chrome.runtime.getPlatformInfo = () => {
        globalThis.hasAsked = true;
        return refuse();
      };
      return refuse();
    };
  });
  agent.answer = () => 'allow';
  const plan = { table: peopleTable(2) };
  const { conversationId } = await agent.api.startBatch({ workflowId: await flows.save(crm.workflow), plan });
  await expect.poll(() => worker.evaluate(() => globalThis.hasAsked)).toBe(true);
  expect((await agent.api.readBatch({ conversationId })).rows).toMatchObject([
    { status: 'running' },
    { status: 'pending' },
  ]);
  await killWorker(extensionPage);
  expect((await follow(context, extensionPage, conversationId, () => 'allow')).text).toBe('2 done.');
  expect(crm.names()).toEqual(['Person 0', 'Person 1']);
});

test('20 rows outlive ten dead workers, two dead browsers and a sign-out, and none is sent twice', async ({ site }) => {
  test.setTimeout(180_000);
  await survivesEverything(site, 20);
});
