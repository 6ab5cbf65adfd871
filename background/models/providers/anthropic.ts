import { createAnthropic } from '@ai-sdk/anthropic';
import { z } from 'zod';
import { requestEvents, requestJson } from '../http.ts';
import type { Provider } from '../provider.ts';

const FROM_BROWSER = { 'anthropic-dangerous-direct-browser-access': 'true' };
const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: 'ephemeral' } } };
/** The API demands a limit, and counts it against the context. */
const MAX_OUTPUT_TOKENS = 16_000;

const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) });

export const anthropic: Provider = {
  stream: ({ baseUrl, apiKey, model, extras, contextTokens }, { prompt, ...options }) =>
    createAnthropic({ baseURL: baseUrl, apiKey, headers: FROM_BROWSER, fetch: requestEvents })
      .messages(model)
      .doStream({
        ...options,
        maxOutputTokens: Math.min(MAX_OUTPUT_TOKENS, Math.floor(contextTokens / 8)),
        // The first mark is shared by all conversations, and the last by this one's next request.
        prompt: prompt.map((message, index) =>
          extras && (index === 0 || index === prompt.length - 1)
            ? { ...message, providerOptions: CACHE_UP_TO_HERE }
            : message,
        ),
      }),

  async listModels({ baseUrl, apiKey }) {
    const headers = { ...FROM_BROWSER, 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' };
    return (await requestJson(`${baseUrl}/models?limit=1000`, ModelList, { headers })).data;
  },
};
