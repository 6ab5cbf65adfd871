import { expect, test } from 'vitest';
import { spendingOf } from './spending.ts';

const used = { inputTokens: 10_000, cachedTokens: 0, outputTokens: 1000 };
const from = (origin) => ({
  ...used,
  unpriced: { origin, model: 'claude-sonnet-4-5', requests: 1, cacheWriteTokens: 0 },
});

test.each([
  ['2.3 s', { inputTokens: 0, cachedTokens: 0, outputTokens: 0 }],
  ['2.3 s · 11,000 tokens', from('http://localhost:11434')],
  ['2.3 s · 11,000 tokens', { ...from('https://api.anthropic.com'), cachedTokens: 20_000 }],
  ['2.3 s · 11,000 tokens · $0.0042', { ...used, cost: 0.0042 }],
  ['2.3 s · 11,000 tokens · ≈$0.045', from('https://api.anthropic.com')],
])('a run ends with "%s"', async (line, usage) => {
  expect(await spendingOf(usage, 2300)).toBe(line);
});
