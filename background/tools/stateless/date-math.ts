import { z } from 'zod';
import { defineFunction } from './function-registry.ts';

const DAY_MS = 86_400_000;
const day = z.iso.date('Write a real date as YYYY-MM-DD');
const amount = z.int().min(-100_000).max(100_000).optional();

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const dateMath = defineFunction({
  name: 'date_math',
  description:
    'Add years, months or days to a date (YYYY-MM-DD, by default today), get its weekday, or count the days until another.',
  schema: z.strictObject({ date: day.optional(), years: amount, months: amount, days: amount, until: day.optional() }),
  run({ date = today(), years = 0, months = 0, days = 0, until }) {
    const start = new Date(date);
    const [year, month] = [start.getUTCFullYear() + years, start.getUTCMonth() + months];
    // A month after 31 January is the end of February.
    const dayOfMonth = Math.min(start.getUTCDate(), new Date(Date.UTC(year, month + 1, 0)).getUTCDate());
    const result = new Date(Date.UTC(year, month, dayOfMonth + days));
    return {
      date: result.toISOString().split('T')[0],
      weekday: result.toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' }),
      ...(until && { daysUntil: (Date.parse(until) - result.getTime()) / DAY_MS }),
    };
  },
});
