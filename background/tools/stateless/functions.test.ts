import { expect, test } from 'vitest';
import { z } from 'zod';
import { ToolService } from '../tool-service.ts';
import { calculate } from './calculate.ts';
import { dateMath } from './date-math.ts';
import { FunctionRegistry } from './function-registry.ts';
import { queryRows } from './query-rows.ts';

const version = (number, name = 'f') => ({
  name,
  version: number,
  description: '',
  schema: z.object({}),
  run: () => number,
});

test.each([
  [false, { f: '1' }],
  [true, { f: '2', f__v1: '1', f__v2: '2' }],
])('with version control %s, the tools are %j', async (versionControl, expected) => {
  const tools = new ToolService();
  const registry = new FunctionRegistry(tools, { versionControl });
  for (const number of [2, 1]) registry.register(version(number));
  const results = await Promise.all(tools.all().map(async (tool) => [tool.name, (await tool.handler({})).text]));
  expect(Object.fromEntries(results)).toEqual(expected);
});

test('the registry has a cap', () => {
  const registry = new FunctionRegistry(new ToolService(), { maxFunctions: 1 });
  registry.register(version(1));
  expect(() => registry.register(version(1, 'g'))).toThrow('maxFunctions is 1');
});

test.each([
  ['0.1 + 0.2', 0.3],
  ['(1 + 2) * 2^3', 24],
  ['round(1.005, 2)', 1.01],
  ['-7 / 2', -3.5],
  ['-(2^2) + (-3)^2 - 2^-1', 4.5],
])('%s is %s', (expression, result) => expect(calculate.run({ expression })).toBe(result));

test.each(['1,299 + 1', '010 + 1', '1 / 0', '5 apples', 'constructor(1)'])('%s is refused', (expression) =>
  expect(() => calculate.run({ expression })).toThrow('Cannot work out'),
);

test.each(['-2^2', '3 * -(1 + 1) ^ 2'])('%s is refused with both of its readings', (expression) =>
  expect(() => calculate.run({ expression })).toThrow('-(2^2) or (-2)^2'),
);

test('a month after 31 January is the end of February', () => {
  expect(dateMath.run({ date: '2024-01-31', months: 1, until: '2024-03-31' })).toEqual({
    date: '2024-02-29',
    weekday: 'Thursday',
    daysUntil: 31,
  });
});

test('rows are filtered, grouped and sorted, and an unclear number or column is named', () => {
  const rows = [
    { shop: 'a', price: '$10.50' },
    { shop: 'b', price: 9 },
    { shop: 'a', price: '2' },
    { shop: 'b', price: '' },
  ];
  expect(
    queryRows(rows, { where: [{ column: 'price', op: '>=', value: '9' }], sortBy: 'price', select: ['shop'] }),
  ).toEqual([{ shop: 'b' }, { shop: 'a' }]);
  expect(queryRows(rows, { groupBy: 'shop', sum: ['price'], sortBy: 'price', descending: true, limit: 1 })).toEqual([
    { shop: 'a', count: 2, price: 12.5 },
  ]);
  expect(() => queryRows([{ price: '1.299,00' }], { sum: ['price'] })).toThrow('"1.299,00" in price');
  expect(() => queryRows(rows, { sortBy: 'cost' })).toThrow('no column "cost"');
});
