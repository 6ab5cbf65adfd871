import * as fc from 'fast-check';
import { expect, test } from 'vitest';
// biome-ignore lint/style/noRestrictedImports: Only the engine can say what a condition means.
import { Expression } from '../../background/workflow/conditions.ts';
import { isReadable, readComparison, writeComparison } from './comparison.ts';

const names = {
  input: { n: 12, digits: '12', code: '007', in: 'x', 城市: '北京', 2024: 'y', blank: '', on: true, day: '2030-02-01' },
  nodes: { 'read-it': { rows: [{ price: '9.5' }], none: [] }, größe: 3, long: '12345678901234567891', nil: null },
  date: { today: '2030-01-31' },
  item: ['a'],
  flag: false,
};
const holds = (path, kind, value = '') =>
  new Expression(writeComparison({ path: path.split('.'), test: kind, value })).holds(names);

test.for([
  ['input.n', 'is', '12', true],
  ['input.n', 'is', '12.0', true],
  ['input.n', 'is', 'twelve', false],
  ['input.digits', 'is', '12', true],
  ['input.digits', 'isNot', '12', false],
  ['input.code', 'is', '7', false],
  ['input.code', 'is', '007', true],
  ['nodes.long', 'is', '12345678901234567892', false],
  ['input.digits', 'more', '9', true],
  ['input.n', 'atLeast', '12', true],
  ['input.n', 'less', '-.5', false],
  ['nodes.größe', 'atMost', '3', true],
  ['nodes.read-it.rows.0.price', 'less', '10', true],
  ['nodes.read-it.rows.0.price', 'is', '9.5', true],
  ['nodes.read-it.rows.1.price', 'empty', '', true],
  ['nodes.read-it.none', 'empty', '', true],
  ['nodes.read-it.rows', 'filled', '', true],
  ['nodes.nil', 'empty', '', true],
  ['nodes.skipped.rows', 'empty', '', true],
  ['input.城市', 'contains', '北', true],
  ['input.n', 'lacks', '2', false],
  ['input.in', 'is', 'x', true],
  ['input.2024', 'is', 'y', true],
  ['input.blank', 'filled', '', false],
  ['input.missing', 'isNot', 'x', true],
  ['input.missing', 'contains', 'x', false],
  ['input.missing', 'no', '', true],
  ['input.on', 'yes', '', true],
  ['flag', 'no', '', true],
  ['item.0', 'is', 'a', true],
  ['input.day', 'more', '2030-01-31', true],
  ['input.day', 'atMost', '{{date.today}}', false],
  ['date.today', 'less', '{{input.day}}', true],
  ['input.day', 'atMost', '2030-02', true],
  ['input.n', 'more', '0', true],
  ['nodes.nil', 'lacks', 'x', true],
  ['nodes.nil', 'is', '{{input.blank}}', true],
  ['nodes.read-it.rows', 'contains', '9.5', true],
  ['nodes.read-it.rows', 'contains', 'price', false],
  ['input.digits', 'is', '{{input.n}}', true],
  ['input.digits', 'more', '{{nodes.größe}}', true],
  ['input.digits', 'contains', '{{input.n}}', true],
])('%s %s %s is %s, and is read back', ([path, kind, value, expected]) => {
  expect(holds(path, kind, value)).toBe(expected);
  const written = writeComparison({ path: path.split('.'), test: kind, value });
  expect(readComparison(written)).toMatchObject({ path: path.split('.'), test: kind });
  expect(writeComparison(readComparison(written))).toBe(written);
});

test('what is no number or date is neither more nor less', () => {
  expect(() => holds('input.in', 'more', '1')).toThrow('could not be worked out');
  for (const bound of ['1', '2030-01-31', '{{date.today}}'])
    expect(() => holds('input.blank', 'less', bound)).toThrow('not two numbers or two ISO dates');
  expect(() => holds('input.day', 'more', '1')).toThrow('not two numbers or two ISO dates');
  expect(() => holds('input.missing', 'less', '1')).toThrow('could not be worked out');
});

test('any text stays text', () => {
  const text = fc.string({ minLength: 1, unit: fc.constantFrom(...'"\'\\ a1.()|&\t\b中😀') });
  fc.assert(
    fc.property(text, (value) => {
      const comparison = { path: ['input', 'x'], test: 'is', value };
      const written = writeComparison(comparison);
      expect(new Expression(written).holds({ input: { x: value } })).toBe(true);
      expect(new Expression(written).holds({ input: { x: `${value}!` } })).toBe(false);
      expect(readComparison(written)).toEqual(comparison);
    }),
  );
});

test.for([
  ["input.name != ''", ['input', 'name'], 'filled', ''],
  ['nodes["a-b"].n>=3', ['nodes', 'a-b', 'n'], 'atLeast', '3'],
  ["team == 'Red'", ['team'], 'is', 'Red'],
  ['nodes.sure != true', ['nodes', 'sure'], 'no', ''],
])('%s is read as it was meant', ([condition, path, kind, value]) => {
  expect(readComparison(condition)).toEqual({ path, test: kind, value });
});

test.for([
  '',
  '1 > 2',
  'true == true',
  'input.n > 1 && input.n < 9',
  'input.a == "x" || input.b == "y"',
  'size(nodes.rows) == 0',
  'input.n > "9"',
  'input.a == "\\x41"',
  'input.a == "two\\nlines"',
  'input.a == "{{input.b}}"',
  'input["a.b"] == 1',
])('“%s” is left to CEL', (condition) => {
  expect(readComparison(condition)).toBeUndefined();
});

test('a variable that CEL takes for one of its own words is not readable', () => {
  expect(['list', 'loop', 'size'].map(isReadable)).toEqual([false, false, true]);
});
