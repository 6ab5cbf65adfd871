import { z } from 'zod';
import type { FactoryMetrics } from '../../shared/made-tools.ts';
import { StoredDocument } from '../storage/stored-document.ts';

const Counter = z.enum(['requests', 'cacheHits', 'made', 'calls', 'timeouts', 'finished', 'finishedMs']);
const counts = new StoredDocument('factoryCounts', z.partialRecord(Counter, z.number()).default({}));

/** A count that cannot be saved is not worth failing a call for. */
export function count(counter: z.infer<typeof Counter>, amount = 1): void {
  counts.update((all) => ({ ...all, [counter]: (all[counter] ?? 0) + amount })).catch(() => {});
}

export async function readMetrics(): Promise<FactoryMetrics> {
  const { requests, cacheHits, made, calls, timeouts, finished, finishedMs } = await counts.get();
  const ratio = (part = 0, whole = 0): number | undefined => (whole > 0 ? part / whole : undefined);
  return {
    tool_creation_success_rate: ratio(made, requests),
    tool_execution_latency: ratio(finishedMs, finished),
    sandbox_timeout_rate: ratio(timeouts, calls),
    cache_hit_rate: ratio(cacheHits, requests),
  };
}
