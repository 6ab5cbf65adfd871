import { expect, test } from 'vitest';
import { echoOf } from './echo.ts';

test.each([
  ['zoë o’neil', "Added ZOE O'Neil."],
  ['sw1a 1aa', 'To SW1A1AA'],
  ['5551234567', 'Call (555) 123-4567'],
  ['07700 900123', 'Call +44 7700 900 123'],
  ['+1 555 123 4567', '555.123.4567'],
  ['2025-03-04', 'On March 4th, 2025'],
  ['2025-03-04', 'Am 4. März 2025'],
  ['2025-03-04', '04/03/25'],
  ['2025-03-04', '2025年3月4日'],
  ['13/04/2025', '2025-04-13'],
  ['1234.5', '$1,234.50'],
  ['1200', '1.200,00 €'],
  ['007', 'Agent 007.'],
  ['李雷', '已添加李雷到名单'],
  ['(a+b)*', 'is (a+b)* so'],
])('%s is shown in "%s"', (value, text) => expect(echoOf(['', value])(text)).toBe(true));

test.each([
  ['Al', 'Already there'],
  ['Person 1', 'Person 10'],
  ['5551234567', '(555) 123-4568'],
  ['2025-03-04', 'April 3, 2025'],
  ['2025-03-04', '14 March 2025'],
  ['12', '12.50'],
  ['200', '1,200'],
  ['12.5', '125'],
])('%s is not shown in "%s"', (value, text) => expect(echoOf(['', value])(text)).toBe(false));

test('the words around a value must be there too', () => {
  const shows = echoOf(['Added ', '2025-03-04', ' to the list']);
  expect([shows('added 4 Mar 2025\nto the list'), shows('Removed 4 Mar 2025')]).toEqual([true, false]);
});
