import { expect, test } from 'vitest';
import { periodsAt } from './periods.ts';

test.each([
  ['2025-03-01T00:00', 'today'],
  ['2025-02-28T23:59', 'yesterday'],
  ['2025-02-27T23:59', 'pastWeek'],
  ['2025-02-21T23:59', 'pastMonth'],
  ['2025-01-29T23:59', 'earlier'],
])('five minutes into March, %s falls under %s', (moment, period) => {
  expect(periodsAt(new Date('2025-03-01T00:05'))({ updatedAt: new Date(moment).getTime() })).toBe(period);
});
