import { expect, test } from 'vitest';
import { chunksOf } from './native-messages.ts';

test.each(['\u0001', '😀', '汉'])('a long run of %j crosses in whole characters, under the limit', (character) => {
  const text = `x${character.repeat(700_000)}`;
  const chunks = [...chunksOf(text)];
  expect(chunks.join('') === text).toBe(true);
  for (const chunk of chunks) {
    expect(chunk.isWellFormed()).toBe(true);
    expect(Buffer.byteLength(JSON.stringify({ client: 1, text: chunk }))).toBeLessThan(2 ** 20);
  }
});
