import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CONTROL_END, CONTROL_START } from '../../shared/page-protocol.ts';
import { countControls, fit, fits, paginate } from './fit.ts';

const piece = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 60 }).filter((text) => !/[\uF8F0-\uF8F2]/.test(text)),
  fc.constant(`${CONTROL_START}7 button Go${CONTROL_END}`),
);
const lines = fc.array(fc.array(piece, { minLength: 1 }).map((pieces) => ({ text: pieces.join('') })));
const tokens = fc.integer({ min: 30, max: 200 });
const joined = (some) => some.map(({ text }) => text).join('');

test('parts fit their budget and add up to the whole', async () => {
  await fc.assert(
    fc.property(lines, tokens, (all, budget) => {
      const parts = paginate(all, budget);
      expect(parts.every((part) => fits(part, budget + 1))).toBe(true);
      expect(joined(parts.flat())).toBe(joined(all));
    }),
    { seed: 1 },
  );
});

test('every control is either kept or counted', async () => {
  await fc.assert(
    fc.property(lines, tokens, (all, budget) => {
      const { kept, omission } = fit(all, budget);
      expect(countControls(kept) + Number(omission.match(/(\d+) controls/)?.[1] ?? 0)).toBe(countControls(all));
    }),
    { seed: 1 },
  );
});
