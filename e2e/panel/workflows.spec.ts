import { NODE_CONFIGS, NODE_TYPES } from '../../shared/workflow.ts';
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

test('a workflow is written in the form, refused with its node named, and run', async ({ screens }) => {
  const { page, button, field } = screens;
  await button('Workflows').click();
  await screens.expectAccessible('workflows-empty');
  await button('New workflow').click();
  await field('Name').fill('Double it');
  const inputs = await screens.unfold('Inputs');
  await field('New input').fill('n');
  await page.keyboard.press('Enter');
  await field('Type', inputs).selectOption('Number');
  await screens.expectAccessible('editor-inputs');
  await screens.unfold('start');
  await button('Add a step after').press('Enter');
  await page.keyboard.press('Control+A');
  await page.keyboard.type('twice');
  const step = page.getByRole('group', { name: 'twice' });
  await step.getByRole('combobox', { name: 'Tool' }).fill('calculate');
  await field('expression', step).fill('{{input.m}} * 2');
  await field('When', step).fill('nodes.twice < 100');
  await field('Output', await screens.unfold('end')).fill('{"doubled": "{{nodes.twice}}"');
  await screens.unfold('end');
  await button('Save').click();
  await expect(page.getByText('That is not valid JSON')).toBeVisible();
  await field('Output').fill('{"doubled": "{{nodes.twice}}"}');
  await button('Save').click();
  await expect(page.getByRole('alert')).toHaveText('Node "twice": config.parameters: Variable not found: input.m');
  await screens.expectAccessible('editor');

  await button('Back').click();
  await button('New workflow').click();
  await field('expression').fill('{{input.n}} * 2');
  await button('Save').click();
  await field('n').fill('21');
  await page.keyboard.press('Enter');
  await expect(screens.transcript).toContainText('doubled42');
  await button('Open workflow').click();
  await field('n').fill('60');
  await page.keyboard.press('Enter');
  expect(await screens.ending()).toContain('That did not work');
  await expect(button('Retry')).toBeHidden();
  await button('Open workflow').click();
  await expect(screens.region('Past runs').getByRole('button')).toHaveText([/Failed/, /Done/]);
  await screens.expectAccessible('workflow');
  await screens.region('Past runs').getByRole('button', { name: 'Done' }).click();
  await expect(screens.transcript).toContainText('doubled42');
});

test('each type of step has a field for all of its config @slow', async ({ screens }) => {
  const { page, button, field } = screens;
  await button('Workflows').click();
  await button('New workflow').click();
  const step = await screens.unfold('end');
  for (const type of NODE_TYPES) {
    await field('Type', step).selectOption(type);
    if (type === 'TOOL') await screens.unfold('Advanced');
    const labels = await page.evaluate(
      (names) =>
        names.map((name) => chrome.i18n.getMessage(name === 'toolName' ? 'tool' : `field_${name}`) || 'untranslated'),
      Object.keys(NODE_CONFIGS[type].shape),
    );
    for (const label of labels)
      await expect(step.locator('label, legend').getByText(label, { exact: true }).first()).toBeVisible();
  }
});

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
  await screens.unfold('words');
  await button('Remove words').click();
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
  await expect(screens.row('Running wait')).toBeInViewport();
  await screens.expectAccessible('graph-running');
  await button('Pause').click();
  await expect(button('Pausing…')).toBeVisible();
  await gate.open();
  await expect(screens.row('Paused square')).toBeVisible();
  await page.keyboard.press('Enter');
  await gate.open();
  await expect(screens.row('Done end')).toBeInViewport();
  await expect(screens.row('Not run never')).toBeVisible();
  await screens.expectAccessible('graph-done');

  const details = screens.region('Step details');
  await screens.row('Done left').click();
  await expect(details).toContainText('From a branch');
  await screens.row('Done square').focus();
  await expect(screens.row('Done square')).toBeInViewport();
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
