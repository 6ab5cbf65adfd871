import { createGoogle } from '@ai-sdk/google';
import { z } from 'zod';
import { requestEvents, requestJson } from '../http.ts';
import type { Provider } from '../provider.ts';

const ModelList = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      inputTokenLimit: z.number().optional(),
      supportedGenerationMethods: z.array(z.string()).default([]),
    }),
  ),
});

export const google: Provider = {
  stream: ({ baseUrl, apiKey, model, extras }, options) =>
    createGoogle({ baseURL: baseUrl, apiKey, fetch: requestEvents })
      .chat(model)
      .doStream({
        ...options,
        providerOptions: extras ? { google: { thinkingConfig: { includeThoughts: true } } } : {},
      }),

  async listModels({ baseUrl, apiKey }) {
    const headers = { 'x-goog-api-key': apiKey };
    const { models } = await requestJson(`${baseUrl}/models?pageSize=1000`, ModelList, { headers });
    return models
      .filter((model) => model.supportedGenerationMethods.includes('generateContent'))
      .map((model) => ({ id: model.name.replace(/^models\//, ''), contextTokens: model.inputTokenLimit }));
  },
};
