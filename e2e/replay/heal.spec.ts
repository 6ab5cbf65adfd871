import { FIELDS } from '../support/crm.ts';
import { call, uidIn } from '../support/model.ts';
import { expect, test } from '../support/workflow-fixtures.ts';
import { chain, tool } from '../support/workflows.ts';

test('the agent takes one step that has changed, its commit is confirmed, and the fix is offered', async ({
  agent,
  crm,
  flows,
  model,
}) => {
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

test('an agent that does nothing, or the wrong thing, has not healed the step @slow', async ({
  agent,
  crm,
  flows,
  model,
}) => {
  crm.form = `${FIELDS}<button type="button" onclick="this.after('?')">Help</button>`;
  const id = await flows.save(crm.workflow);
  model.script = ['Nothing here means that.', call('click', { target: { name: 'Help' } }), 'Done.'];
  expect((await flows.run(id, { name: 'Ada' })).text).toContain('Nothing matches');
  expect((await flows.run(id, { name: 'Ada' })).text).toContain('The check failed');
  expect((await agent.api.listWorkflows())[0].proposal).toBeUndefined();
});

test('a failure after a commit is not healed', async ({ crm, flows, model }) => {
  crm.workflow.nodes[4].config.check = { url: '/thanks' };
  expect((await flows.run(crm.workflow, { name: 'Ada' })).status).toBe('failed');
  expect([crm.names(), model.requests]).toEqual([['Ada'], []]);
});

const fill = (name, value) => call('fill', { target: { name }, value });
const RENAMED = `<label>Full name <input name="name"></label><label>Email <input name="email"></label><button>Add</button>`;

test('a field is healed only if the agent enters the very value @slow', async ({ crm, flows, model }) => {
  crm.form = RENAMED;
  crm.workflow.nodes[2].config.timeoutMs = 500;
  const id = await flows.save(crm.workflow);
  model.script = [fill('Full name', 'Eve'), 'Done.', call('press_key', { key: 'Tab' }), 'Done.'];
  expect((await flows.run(id, { name: 'Ada' })).text).toContain('it entered "Eve"');
  expect((await flows.run(id, { name: 'Ada' })).text).toContain('it did not enter "Ada"');
  model.script.push(fill('Full name', 'Ada'), 'Done.');
  expect([(await flows.run(id, { name: 'Ada' })).status, crm.names()]).toEqual(['done', ['Ada']]);
});

test('a choice that an input names is not healed by another choice @slow', async ({ crm, flows, model }) => {
  const choices = ['Small', 'Large (2 l)'].map(
    (size) => `<label><input type="radio" name="size" value="${size}">${size}</label>`,
  );
  crm.form = `${FIELDS}${choices.join('')}<button>Add</button>`;
  const parameters = { target: { role: 'radio', name: '{{input.email}}' }, value: 'true' };
  Object.assign(crm.workflow.nodes[3].config, { parameters, timeoutMs: 500 });
  const id = await flows.save(crm.workflow);
  const pickLarge = ({ seen }) => call('fill', { uid: uidIn(seen, /^radio Large/), value: 'true' });
  model.script = [pickLarge, 'Done.', pickLarge, 'Done.'];
  expect((await flows.run(id, { name: 'Ada', email: 'Huge' })).text).toContain('what it chose is not "Huge"');
  expect((await flows.run(id, { name: 'Bo', email: 'large' })).status).toBe('done');
  expect(crm.contacts).toEqual([{ name: 'Bo', email: '', size: 'Large (2 l)' }]);
});

test('an agent that heals a field cannot go on to send the form', async ({ agent, crm, flows, model }) => {
  crm.form = RENAMED;
  crm.workflow.nodes[2].config.timeoutMs = 500;
  crm.onSubmit = () => `<form method="post" action="/contacts">${RENAMED}</form>`;
  agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : 'once');
  const send = call('click', { target: { name: 'Add' } });
  model.script = [
    fill('Full name', 'Ada'),
    send,
    call('batch', { steps: [{ tool: 'click', args: { target: { name: 'Add' } } }] }),
    fill('Full name', 'Ada'),
    'Done.',
  ];
  await flows.run(crm.workflow, { name: 'Ada' });
  expect(crm.contacts).toEqual([{ name: 'Ada', email: 'ada@example.com' }]);
});

test('a healed click with no check stands if it brings up the next step, or else if the user says so', async ({
  agent,
  flows,
  model,
  site,
}) => {
  const url =
    site.serve(`<button onclick="more.hidden = false">Show more</button><button onclick="this.after('?')">Help</button>
    <input id="more" aria-label="Note" hidden>`);
  const id = await flows.save(
    chain([
      tool('open', 'navigate_page', { url }),
      tool('more', 'click', { target: { name: 'More' } }, { timeoutMs: 500 }),
      tool('note', 'fill', { target: { name: 'Note' }, value: 'Hi' }),
    ]),
  );
  agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : { choice: 'reply', text: 'No' });
  model.script = ['Help', 'Show more'].flatMap((name) => [call('click', { target: { name } }), 'Done.']);
  expect((await flows.run(id)).text).toContain('The model did not mend the step');
  expect(agent.questions.at(-1).question).toContain('this step: Click “More”. It did this: Click “Help”.');
  expect((await agent.api.listWorkflows())[0].proposal).toBeUndefined();
  expect([(await flows.run(id)).status, agent.questions.length]).toEqual(['done', 2]);
});

test('a target with twins is healed, and a step that is not ends with a screenshot', async ({ crm, flows, model }) => {
  crm.form += '<button>Add</button>';
  model.script = ['I cannot tell which.'];
  const { text, entries } = await flows.run(crm.workflow, { name: 'Ada' });
  expect([text, model.requests.length, crm.contacts]).toEqual([expect.stringContaining('2 elements match'), 1, []]);
  expect(entries.findLast(({ type }) => type === 'step').image.mediaType).toBe('image/jpeg');
});

test('a sign-in that asks for the address first is handed over, and not healed @slow', async ({
  agent,
  crm,
  flows,
  model,
  site,
}) => {
  site.serve('<input aria-label="Your address"><button>Next</button>', '/sign-in');
  crm.isSignedIn = false;
  agent.answer = ({ kind }) => {
    crm.isSignedIn = kind === 'handover';
    return crm.isSignedIn ? 'done' : 'allow';
  };
  expect((await flows.run(crm.workflow, { name: 'Ada' })).status).toBe('done');
  expect([crm.names(), model.requests]).toEqual([['Ada'], []]);
});
