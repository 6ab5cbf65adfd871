import { FIELDS, serveCrm } from '../support/crm.ts';
import { call, uidIn } from '../support/model.ts';
import { expect, test } from '../support/workflow-fixtures.ts';
import { chain, tool } from '../support/workflows.ts';

test('the agent takes one step that has changed, its commit is confirmed, and the fix is offered', async ({
  agent,
  flows,
  model,
  site,
}) => {
  const crm = serveCrm(site);
  crm.form = `${FIELDS}<button>Create contact</button>`;
  agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : 'once');
  model.script = [({ seen }) => call('click', { uid: uidIn(seen, /Create contact/) }), 'Done.'];
  const id = await flows.save(crm.workflow);
  expect((await flows.run(id, { name: 'Ada' })).status).toBe('done');
  expect(agent.questions.map(({ kind }) => kind)).toEqual(['workflow', 'commit']);

  const [{ proposal, workflow }] = await agent.api.listWorkflows();
  expect(workflow.nodes[4].config.parameters.target.name).toBe('Add');
  await flows.save(proposal, id);
  expect((await flows.run(id, { name: 'Bo' })).status).toBe('done');
  expect([crm.names(), model.requests.length]).toEqual([['Ada', 'Bo'], 2]);
});

test('an agent that does nothing, or the wrong thing, has not healed the step', async ({
  agent,
  flows,
  model,
  site,
}) => {
  const crm = serveCrm(site);
  crm.form = `${FIELDS}<button type="button">Help</button>`;
  const id = await flows.save(crm.workflow);
  model.script = ['Nothing here means that.', call('click', { target: { name: 'Help' } }), 'Done.'];
  expect((await flows.run(id, { name: 'Ada' })).text).toContain('Nothing matches');
  expect((await flows.run(id, { name: 'Ada' })).text).toContain('The check failed');
  expect((await agent.api.listWorkflows())[0].proposal).toBeUndefined();
});

test('a failure after a commit is not healed', async ({ flows, model, site }) => {
  const crm = serveCrm(site);
  crm.workflow.nodes[4].config.check = { url: '/thanks' };
  expect((await flows.run(crm.workflow, { name: 'Ada' })).status).toBe('failed');
  expect([crm.names(), model.requests]).toEqual([['Ada'], []]);
});

test('remember reports what changed, and an incomplete list removes nothing', async ({ flows }) => {
  const id = await flows.save(
    chain(
      [
        tool('diff', 'remember', {
          table: crypto.randomUUID(),
          key: 'id',
          rows: '{{input.rows}}',
          complete: '{{input.complete}}',
        }),
      ],
      { output: '{{nodes.diff}}' },
    ),
  );
  const run = async (rows, complete) => (await flows.run(id, { rows, complete })).data;
  const [tea, rice, dearTea, jam] = [
    { id: 1, price: 2 },
    { id: 2, price: 3 },
    { id: 1, price: 9 },
    { id: 3, price: 1 },
  ];
  await run([tea, rice], true);
  expect(await run([dearTea, jam], false)).toEqual({
    added: [jam],
    changed: [{ before: tea, after: dearTea }],
    removed: [],
    complete: false,
  });
  expect((await run([], true)).removed).toEqual([]);
  expect(await run([dearTea, jam], true)).toEqual({ added: [], changed: [], removed: [rice], complete: true });
});
