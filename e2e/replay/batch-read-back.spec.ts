import { FIELDS, peopleTable } from '../support/crm.ts';
import { tool } from '../support/workflows.ts';
import { expect, insert, test } from './batch-fixtures.ts';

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
