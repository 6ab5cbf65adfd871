import type { Usage } from './entries.ts';

/** Most tasks cost less than a cent, so small amounts keep two digits of their own. */
export function formatCost(dollars: number, locale: string): string {
  const digits = dollars < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return dollars.toLocaleString(locale, { style: 'currency', currency: 'USD', ...digits });
}

/** The list price of a run that came with no cost. The prices are much to load, and only a hosted model has one. */
export async function estimateOf(usage: Usage, at: number): Promise<number | undefined> {
  if (!usage.unpriced?.origin.startsWith('https:')) return undefined;
  return (await import('./list-price.ts')).listPriceOf(usage, at);
}
