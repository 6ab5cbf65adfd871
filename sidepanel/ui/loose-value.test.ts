import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readLoose, writeLoose } from './loose-value.ts';

vi.mock('../i18n.ts', () => ({ t: String }));

test('a value comes back from its field as it went in', async () => {
  const values = fc.oneof(fc.string(), fc.json(), fc.integer(), fc.array(fc.string()), fc.boolean());
  await fc.assert(
    fc.property(values, (value) => void expect(readLoose(writeLoose(value))).toEqual(value)),
    { seed: 1, numRuns: 500 },
  );
});

test('references, and digits that a number would lose, are text', () => {
  for (const text of ['{{nodes.a}}', '007', '1.50', '12345678901234567890']) expect(readLoose(text)).toBe(text);
  expect(readLoose('1.50', true)).toBe(1.5);
});
