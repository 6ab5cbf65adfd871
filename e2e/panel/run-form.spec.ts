import { expect, test } from '../support/screens.ts';
import { chain, tool } from '../support/workflows.ts';

test('a choice shows its description, and one that is required is asked for before the run', async ({ screens }) => {
  const { field, button } = screens;
  const properties = {
    vip: { type: 'boolean', description: 'Gets the suite' },
    news: { type: 'boolean', default: true, description: 'Once a month' },
  };
  await screens.openWorkflow(
    chain([tool('sum', 'calculate', { expression: '1 + 1' })], {
      name: 'Book',
      inputs: { type: 'object', properties, required: ['vip'] },
    }),
  );
  await expect(field('vip')).toHaveAccessibleDescription('Gets the suite');
  await expect(field('news')).toHaveAccessibleDescription('Once a month');
  await screens.expectAccessible('run-form-choices');
  await button('Run').click();
  await expect(field('vip')).toBeFocused();
  await field('vip').selectOption('No');
  await button('Run').click();
  expect(await screens.ending()).toContain('Done');
});
