import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonLine, jsonReader } from './json-lines.ts';

test('messages are read the same wherever the text is cut', async () => {
  const property = fc.property(
    fc.array(fc.string({ unit: 'binary' })),
    fc.integer({ min: 1, max: 20 }),
    (sent, size) => {
      const received = [];
      const read = jsonReader((message) => received.push(message));
      const text = sent.map(jsonLine).join('');
      for (let start = 0; start < text.length; start += size) read(text.slice(start, start + size));
      expect(received).toEqual(sent);
    },
  );
  await fc.assert(property, { seed: 1 });
});
