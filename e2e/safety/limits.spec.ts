import { expect, test } from '../support/tools.ts';
import { chain, node } from '../support/workflows.ts';

test('a message past its limit is refused before a run starts', async ({ agent }) => {
  await expect(agent.send('a'.repeat(1_000_001))).rejects.toThrow('at most a million characters. Attach a file');
  expect(agent.events).toEqual([]);
});

test('a workflow is saved at its limit of nodes, and refused past it', async ({ flows }) => {
  const steps = (count) =>
    Array.from({ length: count }, (_, at) => node(`n${at}`, 'VARIABLE', { name: 'x', value: at }));
  await flows.save(chain(steps(4998)));
  await expect(flows.save(chain(steps(4999)))).rejects.toThrow(/nodes.*5000/);
});

test('a full table refuses more rows, and keeps those that it has', async ({ openClient }) => {
  const { call } = await openClient();
  await call('table', { action: 'add', rows: Array(200_000).fill({}) });
  await expect(call('table', { action: 'add', rows: [{ a: 1 }] })).rejects.toThrow('at most 200000 rows');
  expect(await call('table', { action: 'add', rows: [] })).toContain('has 200000 rows');
});

test('a result past its limit is refused, and the run goes on', async ({ openClient, addTools, site }) => {
  await addTools({ rest: [{ name: 'dump', url: site.serve((_, response) => response.end('a'.repeat(10_000_001))) }] });
  const { call } = await openClient();
  await expect(call('dump')).rejects.toThrow('over 10000000 characters. Ask for a part of it');
  expect(await call('list_pages')).toBeTruthy();
});
