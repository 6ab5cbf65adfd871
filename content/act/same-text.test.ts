import { expect, test } from 'vitest';
import { holdsLines, holdsText } from './same-text.ts';

test.each([
  ['(555) 123-4567', '5551234567'],
  ['4242 4242 4242 4242', '4242424242424242'],
  ['$1,234.50', '1234.5'],
  ['1.234,50 €', '1234.5'],
  ['1.5', '1,5'],
  ['AB12 3CD', 'ab123cd'],
  ['01.02.2024', '01022024'],
])('%s is %s with formatting', (held, typed) => expect(holdsText(held, typed, true)).toBe(true));

test.each([
  ['15', '1.5'],
  ['15', '1,5'],
  ['12,34', '1234'],
  ['1.234,50', '123450'],
  ['5 C', '-5 C'],
  ['12', '1/2'],
  ['adal', 'ada_l'],
  ['5', '-5'],
  ['12.34', '1234'],
  ['7', '007'],
  ['adaexample.test', 'ada@example.test'],
  ['example.test', 'ada@example.test'],
  ['', '-'],
])('%s is not %s', (held, typed) => expect(holdsText(held, typed, true)).toBe(false));

test('paragraphs must stay apart', () => {
  expect(holdsText('One\n\nTwo', 'One\nTwo', false)).toBe(true);
  expect(holdsText('One Two', 'One\nTwo', false)).toBe(false);
});

test('an editor may draw some lines beside their numbers, and no others', () => {
  expect(holdsLines('1\n2\na()\nb()', 'a()\nb()\nc()')).toEqual({ matches: true, isPartial: true });
  expect(holdsLines('old()\na()', 'a()').matches).toBe(false);
});
