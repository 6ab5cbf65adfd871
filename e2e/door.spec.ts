import { expect, test } from './support/fixtures.ts';

test('a call to an unknown tool fails and names it', async ({ openClient }) => {
  const { attempt } = await openClient();
  expect(await attempt('teleport')).toMatchObject({ status: 'failed', sent: false, text: 'Tool not found: teleport' });
});
