// The examples in the manual are real.
import { readFileSync } from 'node:fs';
import { parse } from '../shared/rpc.ts';
import { ToolsFile } from '../shared/tools-file.ts';
import { expect, test } from './support/workflow-fixtures.ts';

const exampleIn = (page) => /```json\n(.*?)```/s.exec(readFileSync(`docs/${page}.md`, 'utf8'))[1];

test('the workflow runs', async ({ agent, flows, site }) => {
  const url = site.serve('<input aria-label="Name" oninput="fetch(\'/typed?\' + this.value)">');
  expect((await flows.run(JSON.parse(exampleIn('workflows').replace('https://crm.example/new', url)))).data).toEqual({
    added: 'Ada',
  });
  expect([site.requests.at(-1).query, agent.questions.length]).toEqual(['?Ada', 1]);
});

test('the made tool passes its test and works', async ({ openClient, site }) => {
  const { call } = await openClient();
  await call('create_tool', JSON.parse(exampleIn('made-tools')));
  expect(await call('total_price', { urls: [site.serve('Price: 1.5', '/a'), site.serve('Price: 4', '/b')] })).toBe(
    '5.5',
  );
});

test('the tools file is valid', () => {
  expect(parse(ToolsFile, JSON.parse(exampleIn('tools'))).rest).toMatchObject([
    { baseUrl: 'https://shop.example/api' },
  ]);
});
