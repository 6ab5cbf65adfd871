import { expect, test, vi } from 'vitest';
import { ToolKindSettings } from '../../../shared/tools-file.ts';
import { SessionPool } from './session-pool.ts';

vi.useFakeTimers();

const poolWith = (config) => new SessionPool(async () => ToolKindSettings.shape.mcp.parse(config));
const idle = async () => {};

function server() {
  const fake = { timeouts: [], open: 0, isWell: true };
  fake.connect = async (timeoutMs) => {
    fake.timeouts.push(timeoutMs);
    fake.open++;
    return { ping: () => (fake.isWell ? idle() : Promise.reject()), close: async () => fake.open-- };
  };
  return fake;
}

test('calls share a session; a full pool waits for a busy one, then closes it', async () => {
  const [pool, a, b] = [poolWith({ maxConnections: 1, connectTimeoutMs: 5 }), server(), server()];
  const busy = Promise.withResolvers();
  const calls = [pool.use(a, () => busy.promise), pool.use(a, idle), pool.use(b, idle)];
  await vi.advanceTimersByTimeAsync(1);
  expect([a.timeouts, b.open]).toEqual([[5], 0]);
  busy.resolve();
  await Promise.all(calls);
  expect([a.open, b.open]).toEqual([0, 1]);
});

test('idle sessions are closed, down to the minimum', async () => {
  const [pool, a, b] = [
    poolWith({ minConnections: 1, idleTimeoutMs: 100, healthCheckIntervalMs: 30 }),
    server(),
    server(),
  ];
  for (const one of [a, b]) await pool.use(one, idle);
  await vi.advanceTimersByTimeAsync(95);
  expect(a.open + b.open).toBe(2);
  await vi.advanceTimersByTimeAsync(500);
  expect(a.open + b.open).toBe(1);
});

test('a session that fails its health check is opened again', async () => {
  const [pool, a] = [poolWith({ healthCheckIntervalMs: 30 }), server()];
  await pool.use(a, idle);
  a.isWell = false;
  await vi.advanceTimersByTimeAsync(31);
  expect([a.timeouts.length, a.open]).toEqual([2, 1]);
});
