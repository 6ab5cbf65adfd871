import { FIELDS, peopleTable } from '../support/crm.ts';
import { call } from '../support/model.ts';
import { tool } from '../support/workflows.ts';
import { expect, insert, test } from './batch-fixtures.ts';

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

test('a pause lets the row in flight finish @slow', async ({ agent, crm, runBatch }) => {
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

test('an unknown row can be settled while the batch runs, and then runs in it @slow', async ({
  agent,
  runBatch,
  site,
}) => {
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
