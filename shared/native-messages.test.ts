import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunksOf, jsonLine, jsonReader } from './native-messages.ts';

test.each(['\u0001', '😀', '汉'])('a long run of %j crosses in whole characters, under the limit', (character) => {
  const text = `x${character.repeat(700_000)}`;
  const chunks = [...chunksOf(text)];
  expect(chunks.join('') === text).toBe(true);
  for (const chunk of chunks) {
    expect(chunk.isWellFormed()).toBe(true);
    expect(Buffer.byteLength(JSON.stringify({ client: 1, text: chunk }))).toBeLessThan(2 ** 20);
  }
});

test('messages are read the same wherever the text is cut', () => {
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
  fc.assert(property, { seed: 1 });
});
