import { NODE_CONFIGS, NODE_TYPES } from '../../shared/workflow.ts';
import { expect, test } from '../support/screens.ts';
import { graph, node, tool } from '../support/workflows.ts';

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
  await screens.unfold('1. Start');
  await button('Add a step after').press('Enter');
  const step = page.getByRole('group', { name: /^2\. / });
  await expect(field('Type', step)).toBeFocused();
  await field('Tool', step).selectOption('Calculate');
  await field('expression', step).fill('{{input.m}} * 2');
  await field('When', step).selectOption('2. Calculate: ‹m› * 2');
  await field('Comparison').selectOption('is less than');
  await field('Value').fill('100');
  await step.getByText('Advanced').click();
  await field('Id').fill('twice');
  await field('Output', await screens.unfold('3. End')).fill('{"doubled": "{{nodes.twice}}"');
  await page.locator('summary', { hasText: '3. End' }).press('Enter');
  await button('Save').click();
  await expect(page.getByText('That is not valid JSON')).toBeVisible();
  await field('Output').fill('{"doubled": "{{nodes.twice}}"}');
  await button('Save').click();
  await expect(page.getByRole('alert')).toHaveText(
    'Step 2 (Calculate: ‹m› * 2): parameters: Variable not found: input.m',
  );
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

test('a branch is built from lists and taken, and the rest of the workflow stays as it was @slow', async ({
  screens,
  agent,
}) => {
  const { page, button, field } = screens;
  const formula = "size( nodes['größe-1'] ) > 20";
  const nodes = [
    tool('sum', 'calculate', { expression: '1 + 1' }, { check: { noRefusal: false } }),
    node('größe-1', 'CODE', { code: 'function run(input) { return input.size; }' }),
    node('long', 'END', { output: 'Too long' }),
    node('big', 'END', { output: 'A big one' }),
  ];
  await screens.openWorkflow(
    graph(nodes, 'start>sum>größe-1>long größe-1>end sum>big', {
      inputs: { type: 'object', properties: { size: { type: 'string', title: 'Size' } } },
      when: { 'größe-1>long': formula, 'sum>big': "input.size == 'XL'" },
      output: 'A small one',
    }),
  );
  await button('Edit').click();
  await screens.unfold('2. Calculate: 1 + 1');
  await field('expression').fill('1 + 2');
  await expect(field('Value')).toHaveValue('XL');
  const step = await screens.unfold('3. Run code');
  await field('Type', step).selectOption('Ask the model');
  await field('Type', page.getByRole('group', { name: '3. Ask the model' })).selectOption('Run code');
  await expect(field('Formula')).toHaveValue(formula);
  await step.getByRole('button', { name: 'Add a branch' }).press('Enter');
  const branch = step.getByRole('group', { name: 'Branch 2' });
  await expect(field('When', branch)).toBeFocused();
  await field('When', branch).selectOption('3. Run code');
  await field('Comparison', branch).selectOption('is more than');
  await field('Value', branch).fill('nine');
  await field('Go to', branch).selectOption('5. End: A big one');
  await button('Save').click();
  await expect(branch).toContainText('Type a number');
  await field('Value', branch).fill('9');
  await field('When', branch).focus();
  await field('Go to', branch).scrollIntoViewIfNeeded();
  await screens.expectAccessible('editor-branch');

  await screens.unfold('Inputs');
  await button('Remove size').click();
  await button('Save').click();
  await expect(page.getByRole('alert')).toContainText('A condition uses “size”, which is no longer there.');
  await field('New input').fill('size');
  await page.keyboard.press('Enter');
  await button('Save').click();
  for (const [size, result] of Object.entries({ 9: 'A small one', 10: 'A big one' })) {
    await page.getByRole('textbox', { name: 'size' }).fill(size);
    await page.keyboard.press('Enter');
    await expect(screens.transcript).toContainText(result);
    await button('Open workflow').click();
  }
  const [{ workflow }] = await agent.api.listWorkflows();
  expect(workflow.nodes[1].config).toMatchObject({ parameters: { expression: '1 + 2' }, check: { noRefusal: false } });
  expect(workflow.edges.map(({ when }) => when)).toEqual(expect.arrayContaining([formula, "input.size == 'XL'"]));
});

test('each type of step has a field for all of its config @slow', async ({ screens }) => {
  const { page, button, field } = screens;
  await button('Workflows').click();
  await button('New workflow').click();
  await screens.unfold('2. End');
  const step = page.getByRole('group', { name: /^2\. / });
  for (const type of NODE_TYPES) {
    await field('Type', step).selectOption(type);
    if (type === 'TOOL') {
      await field('Tool', step).selectOption('Click');
      await screens.unfold('Advanced');
    }
    const labels = await page.evaluate(
      (names) =>
        names.map((name) => chrome.i18n.getMessage(name === 'toolName' ? 'tool' : `field_${name}`) || 'untranslated'),
      Object.keys(NODE_CONFIGS[type].shape),
    );
    for (const label of labels)
      await expect(step.locator('label, legend').getByText(label, { exact: true }).first()).toBeVisible();
  }
});
