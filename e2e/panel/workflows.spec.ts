import { expect, test } from '../support/screens.ts';
import { chain, graph, node, tool } from '../support/workflows.ts';

const greeter = (name = 'Greet someone') =>
  chain([node('words', 'VARIABLE', { name: 'words', value: 'Hello, {{input.who}}!' })], {
    name,
    inputs: { type: 'object', properties: { who: { type: 'string', title: 'Who', default: 'Ada' } } },
    output: '{{words}}',
  });

/** A REST tool whose calls wait until the test lets them go. */
async function gateOn(site, addTools) {
  const held = [];
  await addTools({ rest: [{ name: 'gate', url: site.serve((_, response) => held.push(response), '/gate') }] });
  const reached = () => expect.poll(() => held.length).toBe(1);
  return { reached, open: () => reached().then(() => held.pop().end('Through')) };
}

test('a workflow is imported, edited as JSON and in the form, exported and deleted @slow', async ({
  screens,
  agent,
}) => {
  const { page, button } = screens;
  await button('Workflows').click();
  await screens.pick('bad.json', JSON.stringify(chain([tool('go', 'no_such_tool', {})])));
  await expect(page.getByRole('alert')).toContainText('bad.json: Node "go": config.toolName');
  await screens.pick('greet.json', JSON.stringify(greeter()));
  await button('Edit').click();
  await screens.tab('JSON');
  const json = page.getByRole('textbox', { name: 'JSON' });
  const text = await json.inputValue();
  await json.fill(text.slice(1));
  await screens.tab('Form');
  await expect(page.getByRole('alert')).toContainText('not valid JSON');
  await json.fill(text.replace('"{{words}}"', '"Nothing"'));
  await screens.expectAccessible('editor-json');
  await screens.tab('Form');
  await screens.unfold('2. Set words to “Hello, ‹who›!”');
  await screens.row('Remove 2. Set words').click();
  await button('Save').click();
  const { name, bytes } = await screens.download('Export');
  expect([name, JSON.parse(bytes)]).toMatchObject([
    'greet-someone.json',
    { version: 2, nodes: [{ id: 'start' }, { config: { output: 'Nothing' } }], edges: [{ from: 'start', to: 'end' }] },
  ]);
  await button('Delete').click();
  await button('Delete for good').click();
  await expect.poll(() => agent.api.listWorkflows()).toEqual([]);
});

test('the graph follows a run, which is paused, resumed and read round by round @slow', async ({
  screens,
  site,
  addTools,
}) => {
  const { page, button } = screens;
  const gate = await gateOn(site, addTools);
  const nodes = [
    node('each', 'LOOP_START', { over: [3, 4] }),
    tool('wait', 'gate', {}),
    tool('square', 'calculate', { expression: '{{item}} ^ 2' }),
    node('all', 'LOOP_END', { collect: { side: '{{item}}', area: '{{nodes.square}}' } }),
    node('split', 'FORK'),
    node('left', 'VARIABLE', { name: 'a', value: 'From a branch' }),
    node('inner', 'SUBGRAPH', { workflow: chain([node('never', 'ROUTE')]) }),
    node('join', 'JOIN'),
    node('never', 'ROUTE'),
  ];
  const links = 'start>each>wait>square>all>split>left>join>end split>inner>join join>never>end';
  await screens.openWorkflow(
    graph(nodes, links, { name: 'Squares', when: { 'join>never': '1 > 2' }, output: '{{nodes.all}}' }),
  );
  await button('Run').click();
  await gate.reached();
  await button('Graph').click();
  await expect(screens.row('Running gate')).toBeInViewport();
  await screens.expectAccessible('graph-running');
  await button('Pause').click();
  await expect(button('Pausing…')).toBeVisible();
  await gate.open();
  await expect(screens.row('Paused Calculate')).toBeVisible();
  await page.keyboard.press('Enter');
  await gate.open();
  await expect(screens.row('Done End: ‹nodes.all›')).toBeInViewport();
  await expect(screens.row('Not run Choose a branch')).toBeVisible();
  await screens.expectAccessible('graph-done');

  const details = screens.region('Step details');
  await screens.row('Done Set a to').click();
  await expect(details).toContainText('From a branch');
  await screens.row('Done Calculate').focus();
  await expect(screens.row('Done Calculate')).toBeInViewport();
  await expect(details).toContainText(/Took \d.*4 \^ 2.*Output16/s);
  await button('Earlier round').click();
  await expect(details).toContainText('Output9');
  await button('Back').click();
  await expect(page.getByRole('cell')).toHaveText(['3', '9', '4', '16']);
  await screens.expectAccessible('chat-workflow');
});

test('a run is cancelled while it runs, and while it is paused @slow', async ({ screens, site, addTools }) => {
  const { page, button } = screens;
  const gate = await gateOn(site, addTools);
  await screens.openWorkflow(chain([tool('first', 'gate', {}), tool('second', 'gate', {})]));
  await button('Run').click();
  await gate.reached();
  await button('Pause').click();
  await expect(button('Pausing…')).toBeVisible();
  await gate.open();
  await expect(button('Resume')).toBeVisible();
  await screens.expectAccessible('chat-paused');
  await button('Cancel run').click();
  await expect(page.getByText('Cancelled')).toBeVisible();
  await expect(button('Resume')).toBeHidden();

  await button('Open workflow').click();
  await expect(screens.region('Past runs')).toContainText('Stopped');
  await button('Run').click();
  await gate.reached();
  await button('Cancel run').click();
  expect(await screens.ending()).toContain('Stopped');
  expect(site.requests).toHaveLength(2);
});

test('an agent step’s goal does not look like the user’s message @slow', async ({ screens, model }) => {
  model.script = ['Blue, mostly.'];
  await screens.openWorkflow(
    chain([node('ask', 'AGENT', { goal: 'Name the sky’s colour' })], { output: '{{nodes.ask}}' }),
  );
  await screens.button('Run').click();
  expect(await screens.ending()).toContain('Blue, mostly.');
  await expect(screens.transcript).toContainText('Goal: Name the sky’s colour');
  await expect(screens.page.locator('.user-message')).toHaveCount(0);
  await screens.expectAccessible('chat-agent-node');
});

test('a slash offers the saved workflows, from inside another conversation too @slow', async ({
  screens,
  flows,
  model,
}) => {
  const { page, box } = screens;
  for (const name of ['Greet someone', 'Greet warmly', 'Other']) await flows.save(greeter(name));
  model.script = ['Hi.'];
  await screens.ask('Hi');
  await screens.ending();
  await box.pressSequentially('/gre');
  await expect(page.getByRole('option')).toHaveText(['/greet-someonewho=…', '/greet-warmlywho=…']);
  await box.press('ArrowDown');
  await screens.expectAccessible('commands');
  await box.press('Enter');
  await expect(box).toHaveValue('/greet-warmly ');
  await box.pressSequentially('who=Zoë');
  await box.press('Enter');
  await expect(screens.transcript).toContainText('Hello, Zoë!');
});

test('triggers are set, with the next time shown and a bad schedule refused @slow', async ({ screens, agent }) => {
  const { page, button, field } = screens;
  await screens.openWorkflow(greeter());
  const triggers = await screens.unfold('Triggers');
  await field('Schedule').selectOption('Custom');
  await field('Cron expression').fill('every day');
  await button('Save').click();
  await expect(page.getByRole('alert')).toContainText('is not a schedule');
  await field('Schedule').selectOption('Every Monday');
  await expect(page.getByRole('alert')).toBeHidden();
  await field('Time').fill('09:30');
  await expect(triggers).toContainText(/Next run: Mon, .*9:30/);
  await field('Who', triggers).fill('Grace');
  await field('Keyboard shortcut').selectOption('2');
  await page.getByText('Show in the page').click();
  await button('Save').click();
  await expect(triggers.getByRole('status')).toHaveText('Saved');
  expect(await agent.api.listWorkflows()).toMatchObject([
    { triggers: { schedule: { cron: '30 9 * * 1', input: { who: 'Grace' } }, shortcut: 2, contextMenu: true } },
  ]);
  await screens.expectAccessible('triggers');
  await button('Back').click();
  await expect(screens.row('Greet someone')).toContainText('Next run: Mon');
  await screens.expectAccessible('workflows');
});
