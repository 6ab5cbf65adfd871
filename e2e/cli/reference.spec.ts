import { readFileSync, writeFileSync } from 'node:fs';
import { toolReference } from '../../scripts/tool-reference.ts';
import { expect, test } from '../support/cli.ts';

const PAGE = 'docs/tool-reference.md';

test('the tool reference is current', async ({ openMcp }, { config }) => {
  const { client } = await openMcp();
  const reference = toolReference((await client.listTools()).tools);
  if (config.updateSnapshots === 'all') writeFileSync(PAGE, reference);
  expect(readFileSync(PAGE, 'utf8'), 'Run npm run docs:tools').toBe(reference);
});
