import { expect, test, vi } from 'vitest';
import { ToolKindSettings } from '../../../shared/tools-file.ts';
import { InstancePool } from './instance-pool.ts';

vi.useFakeTimers();

function setUp(config) {
  const pool = new InstancePool(async () => ToolKindSettings.shape.stateful.parse(config));
  const cleaned = [];
  const kind = { name: 'counter', create: async () => ({ count: 0 }), cleanup: ({ owner }) => cleaned.push(owner) };
  const bump = (owner) =>
    pool.use(kind, { conversationId: 'c', ownerId: owner }, (instance) => ++Object.assign(instance, { owner }).count);
  return { bump, cleaned };
}

test('each thread keeps its own instance, unless caching is off', async () => {
  const [{ bump }, off] = [setUp(), setUp({ cacheInstances: false })];
  expect([await bump('a'), await bump('a'), await bump('b')]).toEqual([1, 2, 1]);
  expect([await off.bump('a'), await off.bump('a'), off.cleaned]).toEqual([1, 1, ['a', 'a']]);
});

test('past the cap, the least recently used goes', async () => {
  const { bump, cleaned } = setUp({ maxInstances: 2 });
  for (const owner of 'abac') await bump(owner);
  expect(cleaned).toEqual(['b']);
});

test.each([true, false])(
  'with autoCleanup %s, an expired instance goes by itself or on its next use',
  async (autoCleanup) => {
    const { bump, cleaned } = setUp({ expiryMs: 100, cleanupIntervalMs: 70, autoCleanup });
    await bump('a');
    await vi.advanceTimersByTimeAsync(139);
    expect(cleaned).toEqual([]);
    await vi.advanceTimersByTimeAsync(2);
    expect(cleaned).toEqual(autoCleanup ? ['a'] : []);
    expect([await bump('a'), cleaned]).toEqual([1, ['a']]);
  },
);
