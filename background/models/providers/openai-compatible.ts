import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { InvalidResponseDataError, type LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { z } from 'zod';
import { bearer, requestEvents, requestJson } from '../http.ts';
import type { Provider } from '../provider.ts';

/** Each server has its own name for a model's context. */
const ModelList = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      context_length: z.number().nullish(),
      context_window: z.number().nullish(),
      max_model_len: z.number().nullish(),
      meta: z.object({ n_ctx: z.number().optional() }).nullish(),
      architecture: z.object({ input_modalities: z.array(z.string()).optional() }).nullish(),
    }),
  ),
  /** llama.cpp lists its models a second time, with what they can do. */
  models: z.array(z.object({ model: z.string(), capabilities: z.array(z.string()) })).catch([]),
});

const Detail = z.looseObject({ type: z.string(), index: z.number().optional(), text: z.string().optional() });
const Delta = z.object({
  reasoning_details: z.array(Detail).catch([]),
  images: z.array(z.object({ image_url: z.object({ url: z.string() }) })).catch([]),
});
const Chunk = z.object({ choices: z.array(z.object({ delta: Delta })) });

/** Adds what the library leaves out: OpenRouter's signed reasoning and images, and servers with no finish reason. */
function withDialects(sawDone: () => boolean): TransformStream<LanguageModelV4StreamPart, LanguageModelV4StreamPart> {
  const details: z.infer<typeof Detail>[] = [];
  return new TransformStream({
    transform(part, stream) {
      if (part.type === 'raw') {
        const delta = Chunk.safeParse(part.rawValue).data?.choices[0]?.delta;
        for (const detail of delta?.reasoning_details ?? []) {
          const last = details.at(-1);
          const continues =
            detail.type === 'reasoning.text' && last?.type === detail.type && last.index === detail.index;
          if (continues) Object.assign(last, detail, { text: (last.text ?? '') + (detail.text ?? '') });
          else details.push(detail);
        }
        for (const { image_url } of delta?.images ?? []) {
          const [, mediaType, data] = /^data:(.+?);base64,(.*)$/s.exec(image_url.url) ?? [];
          if (mediaType && data) stream.enqueue({ type: 'file', mediaType, data: { type: 'data', data } });
        }
      } else if (part.type === 'finish') {
        const isComplete = part.finishReason.raw === undefined && sawDone();
        const reasoning = { openaiCompatible: { reasoning_details: JSON.parse(JSON.stringify(details)) } };
        stream.enqueue({
          ...part,
          finishReason: isComplete ? { unified: 'stop', raw: 'done' } : part.finishReason,
          providerMetadata: details.length > 0 ? reasoning : undefined,
        });
      } else if (part.type !== 'error' || !InvalidResponseDataError.isInstance(part.error)) {
        stream.enqueue(part);
      }
    },
  });
}

export const openAiCompatible: Provider = {
  async stream({ baseUrl, apiKey, model, extras }, options) {
    let tail = '';
    const decoder = new TextDecoder();
    const keepTail = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, stream) {
        tail = (tail + decoder.decode(bytes.subarray(-32))).slice(-32);
        stream.enqueue(bytes);
      },
    });
    const marksCache = extras && model.startsWith('anthropic/');
    const { stream } = await createOpenAICompatible({
      // The library files Gemini's thought signatures under this name, and sends back only those under "google".
      name: 'google',
      baseURL: baseUrl,
      apiKey,
      includeUsage: extras,
      transformRequestBody: (body) => (marksCache ? { ...body, cache_control: { type: 'ephemeral' } } : body),
      async fetch(input, init) {
        const response = await requestEvents(input, init);
        return new Response(response.body?.pipeThrough(keepTail), response);
      },
    })
      .chatModel(model)
      .doStream({ ...options, includeRawChunks: true });
    return { stream: stream.pipeThrough(withDialects(() => /data: ?\[DONE\]\s*$/.test(tail))) };
  },

  async listModels({ baseUrl, apiKey }) {
    const { data, models } = await requestJson(`${baseUrl}/models`, ModelList, { headers: bearer(apiKey) });
    return data.map(({ id, architecture, ...model }) => ({
      id,
      contextTokens: model.context_length ?? model.context_window ?? model.max_model_len ?? model.meta?.n_ctx,
      vision:
        architecture?.input_modalities?.includes('image') ??
        models.find((listed) => listed.model === id)?.capabilities.includes('multimodal'),
    }));
  },

  async describe(server, model) {
    const models = await this.listModels(server);
    // A server with one model answers to any name.
    return models.find(({ id }) => id === model) ?? (models.length === 1 ? models[0] : undefined) ?? {};
  },
};
