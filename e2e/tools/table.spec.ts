import readExcelFile from 'read-excel-file/node';
import { connectAgent } from '../support/agent.ts';
import { call } from '../support/model.ts';
import { expect, test } from '../support/tools.ts';
import { killWorker } from '../support/worker.ts';
import { chain, node, tool } from '../support/workflows.ts';

const add = (...rows) => ({ action: 'add', rows });

test('a table outlives the worker, and exports with text as text', async ({ agent, chrome, extensionPage, model }) => {
  model.script = [call('table', add({ item: '=SUM(A1)', price: -2 })), 'Noted.'];
  const { conversationId } = await agent.ask('Collect');
  await killWorker(extensionPage);

  const again = await connectAgent(chrome, extensionPage);
  const exports = ['csv', 'xlsx', 'json'].map((format) => ({
    tool: 'table',
    args: { action: 'export', file: `prices.${format}` },
  }));
  model.script = [call('table', add({ item: 'Zoë, "007"', code: '007' })), { calls: exports }, 'Saved.'];
  const { steps } = await again.ask('Add one more and export', { conversationId });
  const bytesOf = async ({ file }) =>
    Buffer.from((await again.api.readFile({ fileId: file.id })).split(',')[1], 'base64');
  const [csv, xlsx, json] = await Promise.all(steps.slice(-3).map(bytesOf));
  expect(`${csv}`).toBe('\ufeffitem,price,code\r\n"\'=SUM(A1)",-2,\r\n"Zoë, ""007""",,007\r\n');
  expect((await readExcelFile(xlsx))[0].data.slice(1)).toEqual([
    ['=SUM(A1)', -2, null],
    ['Zoë, "007"', null, '007'],
  ]);
  const [table] = await again.api.listTables({ conversationId });
  expect((await again.api.readTable({ conversationId, ...table })).rows).toEqual(JSON.parse(json));
});

test('each thread has its own table, and the stateless tools work beside it', async ({ flows }) => {
  const inner = chain([tool('add', 'table', add({ n: 100 }))]);
  const steps = [
    tool('add', 'table', add({ n: '$1,299.10' }, { n: 0.2 })),
    node('other', 'SUBGRAPH', { workflow: inner }),
    tool('sum', 'table', { action: 'read', query: { sum: ['n'] } }),
    tool('half', 'calculate', { expression: '{{nodes.sum.0.n}} / 2' }),
    tool('save', 'save_file', { name: 'half.txt', text: '{{nodes.half}}' }),
  ];
  const { data, entries } = await flows.run(chain(steps, { output: '{{nodes.half}}' }));
  expect([data, entries.find(({ file }) => file).file]).toMatchObject([649.65, { name: 'half.txt', size: 6 }]);
});
