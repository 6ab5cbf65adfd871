import { createOpenAI } from '@ai-sdk/openai';
import { requestEvents } from '../http.ts';
import type { Provider } from '../provider.ts';
import { openAiCompatible } from './openai-compatible.ts';

const NOT_FOR_CHAT = /embedding|whisper|tts|dall-e|moderation|realtime|audio|transcribe|image|sora|davinci|babbage/;

export const openAi: Provider = {
  stream: ({ baseUrl, apiKey, model, extras, cacheKey }, options) =>
    createOpenAI({ baseURL: baseUrl, apiKey, fetch: requestEvents })
      .responses(model)
      .doStream({
        ...options,
        // Strict mode would make every optional argument required.
        tools: options.tools?.map((tool) => ({ ...tool, strict: false })),
        providerOptions: {
          openai: { store: false, ...(extras && { promptCacheKey: cacheKey, reasoningSummary: 'auto' }) },
        },
      }),

  listModels: async (server) => (await openAiCompatible.listModels(server)).filter(({ id }) => !NOT_FOR_CHAT.test(id)),
};
