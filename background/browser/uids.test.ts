import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Uids } from './uids.ts';

test('a uid leads to its own element or to none, also after the ledger was stored', async () => {
  const elements = fc.array(fc.tuple(fc.constantFrom('top', 'frame'), fc.nat(2000)), { maxLength: 900, size: 'max' });
  await fc.assert(
    fc.property(elements, (shown) => {
      const ledger = { next: 1, ranges: [] };
      const given = shown.map(([documentId, ref]) => ({ documentId, ref, uid: new Uids(ledger).of(documentId, ref) }));
      const restored = new Uids(structuredClone(ledger));
      for (const { uid, ...element } of given) expect([element, undefined]).toContainEqual(restored.resolve(uid));
      for (const { uid } of given.slice(-1)) expect(restored.resolve(uid)).toBeDefined();
    }),
    { seed: 1, numRuns: 10 },
  );
});
