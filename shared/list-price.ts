import { calcPrice } from '@pydantic/genai-prices';
import type { Usage } from './entries.ts';

/** What a run comes to at its provider's published prices of that day. Nothing for a model that is not listed. */
export function listPriceOf(
  { inputTokens, cachedTokens, outputTokens, unpriced }: Usage,
  at: number,
): number | undefined {
  if (!unpriced) return undefined;
  const { origin, model, requests, cacheWriteTokens } = unpriced;
  // A server whose counts do not add up gives nothing to estimate from.
  if (cachedTokens + cacheWriteTokens > inputTokens) return undefined;
  // A long request can cost more for each token, so the mean request is priced, and not the sum of them all.
  const mean = {
    input_tokens: inputTokens / requests,
    cache_read_tokens: cachedTokens / requests,
    cache_write_tokens: cacheWriteTokens / requests,
    output_tokens: outputTokens / requests,
  };
  const price = calcPrice(mean, model, { providerApiUrl: origin, timestamp: new Date(at) });
  return price ? price.total_price * requests : undefined;
}
