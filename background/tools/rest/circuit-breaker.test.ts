import { expect, test, vi } from 'vitest';
import { CircuitBreaker } from './circuit-breaker.ts';

vi.useFakeTimers();

test('it is off unless it is asked for', () => {
  for (const breaker of [new CircuitBreaker(), new CircuitBreaker({ enabled: false })]) {
    for (let call = 0; call < 20; call++) breaker.begin()(false);
    expect(() => breaker.check()).not.toThrow();
  }
});

test('it opens on failures in a row, lets a few trials through after a while, and closes only if they pass', () => {
  const breaker = new CircuitBreaker({ failureThreshold: 2, resetTimeoutMs: 100, halfOpenRequests: 2 });
  for (const isWell of [false, true, false, false]) breaker.begin()(isWell);
  expect(() => breaker.check()).toThrow('open');
  vi.advanceTimersByTime(100);
  breaker.begin()(false);
  expect(() => breaker.check()).toThrow('open');
  vi.advanceTimersByTime(100);
  const trials = [breaker.begin(), breaker.begin()];
  expect(() => breaker.check()).toThrow('open');
  for (const report of trials) report(true);
  expect(() => breaker.check()).not.toThrow();
});
