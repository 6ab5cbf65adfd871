import { estimateOf, formatCost } from '../shared/cost.ts';
import type { Usage } from '../shared/entries.ts';

async function costOf(usage: Usage): Promise<string | undefined> {
  if (usage.cost !== undefined) return formatCost(usage.cost, 'en');
  const estimate = await estimateOf(usage, Date.now());
  return estimate === undefined ? undefined : `≈${formatCost(estimate, 'en')}`;
}

/** A run's time, its tokens and, where the price is known, its cost. */
export async function spendingOf(usage: Usage, ms: number): Promise<string> {
  const tokens = usage.inputTokens + usage.outputTokens;
  const onModel = tokens > 0 ? [`${tokens.toLocaleString('en')} tokens`, await costOf(usage)] : [];
  return [`${(ms / 1000).toFixed(1)} s`, ...onModel].filter(Boolean).join(' · ');
}
