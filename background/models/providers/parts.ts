// For the providers that Errand speaks to without an SDK.
import type { LanguageModelV4Message, LanguageModelV4StreamPart } from '@ai-sdk/provider';

export function textOf({ content }: LanguageModelV4Message, type: 'text' | 'reasoning' = 'text'): string {
  if (typeof content === 'string') return type === 'text' ? content : '';
  return content.flatMap((part) => (part.type === type ? part.text : [])).join('\n\n');
}

export function finishPart(reason: string, inputTokens?: number, outputTokens?: number): LanguageModelV4StreamPart {
  return {
    type: 'finish',
    finishReason: { unified: reason === 'length' ? 'length' : 'stop', raw: reason },
    usage: {
      inputTokens: { total: inputTokens, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
      outputTokens: { total: outputTokens, text: undefined, reasoning: undefined },
    },
  };
}
