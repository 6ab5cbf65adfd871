import type {
  LanguageModelV4ReasoningPart,
  LanguageModelV4StreamPart,
  LanguageModelV4TextPart,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import { z } from 'zod';
import type { Usage } from '../../shared/entries.ts';
import { ModelError } from './model-error.ts';

type Prose = LanguageModelV4TextPart | LanguageModelV4ReasoningPart;

interface NativeCall {
  type: 'tool-call';
  toolCallId: string;
  toolName: string;
  /** As the model wrote it, so not always JSON. */
  input: string;
  providerOptions?: SharedV4ProviderMetadata;
}

export interface Reply {
  /** In the order that they came, each with the fields that the provider wants back. */
  parts: (Prose | NativeCall)[];
  providerOptions?: SharedV4ProviderMetadata;
  images: Blob[];
  usage: Usage;
  /** Some providers charge more for the input that they put in their cache. */
  cacheWriteTokens: number;
  /** The model ran into its output limit. */
  truncated: boolean;
}

/** OpenRouter says what it charged. With the user's own key, the provider's bill comes on top. */
const Charge = z
  .object({
    cost: z.number(),
    is_byok: z.boolean().nullish(),
    cost_details: z.object({ upstream_inference_cost: z.number().nullish() }).nullish(),
  })
  .transform(({ cost, is_byok, cost_details }) => cost + ((is_byok && cost_details?.upstream_inference_cost) || 0));

function cutStream(): ModelError {
  return new ModelError(
    'cut',
    "The model's reply was cut off midway. Check the connection or the server's log, and retry.",
  );
}

/** Gathers a reply, and throws unless the server said that it is complete. */
export async function readStream(
  stream: ReadableStream<LanguageModelV4StreamPart>,
  onPart: (partsSoFar: Reply['parts']) => void,
): Promise<Reply> {
  const parts: Reply['parts'] = [];
  const images: Blob[] = [];
  const open = new Map<string, Prose>();
  const reader = stream.getReader();
  for (;;) {
    const { value: part } = await reader.read().catch(() => ({ value: undefined }));
    if (!part) throw cutStream();
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const type = part.type.startsWith('text') ? 'text' : 'reasoning';
        const begun = part.type.endsWith('start') ? undefined : open.get(type + part.id);
        const prose = begun ?? ({ type, text: '' } as Prose);
        if (!begun) parts.push(prose);
        open.set(type + part.id, prose);
        if ('delta' in part) prose.text += part.delta;
        prose.providerOptions = part.providerMetadata ?? prose.providerOptions;
        break;
      }
      case 'tool-call': {
        const { type, toolCallId, toolName, input, providerMetadata } = part;
        parts.push({ type, toolCallId, toolName, input, providerOptions: providerMetadata });
        break;
      }
      case 'file': {
        if (part.data.type !== 'data') break;
        const { data } = part.data;
        const bytes = typeof data === 'string' ? Uint8Array.fromBase64(data) : new Uint8Array(data);
        images.push(new Blob([bytes], { type: part.mediaType }));
        break;
      }
      case 'error':
        throw part.error instanceof Error && part.error.name === 'AI_JSONParseError' ? cutStream() : part.error;
      case 'finish': {
        const { unified, raw } = part.finishReason;
        if (unified === 'content-filter') {
          throw new ModelError(
            'fatal',
            "The provider's content filter stopped the reply. Reword the task, or choose another model.",
          );
        }
        if (raw === undefined && (unified === 'other' || unified === 'error')) throw cutStream();
        if (unified === 'error') throw new Error(raw);
        const { inputTokens, outputTokens } = part.usage;
        const usage = {
          inputTokens: inputTokens.total ?? 0,
          cachedTokens: inputTokens.cacheRead ?? 0,
          outputTokens: outputTokens.total ?? 0,
          cost: Charge.safeParse(part.usage.raw).data,
        };
        const { openaiCompatible } = part.providerMetadata ?? {};
        const providerOptions = openaiCompatible && { openaiCompatible };
        return {
          parts,
          providerOptions,
          images,
          usage,
          cacheWriteTokens: inputTokens.cacheWrite ?? 0,
          truncated: unified === 'length',
        };
      }
    }
    onPart(parts);
  }
}

export function proseOf(parts: Reply['parts'], type: Prose['type']): string {
  return parts.map((part) => (part.type === type ? part.text : '')).join('');
}
