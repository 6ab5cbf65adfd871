import type { LanguageModelV4Prompt, SharedV4FileDataData } from '@ai-sdk/provider';

export function imagesIn(messages: LanguageModelV4Prompt): SharedV4FileDataData[] {
  return messages
    .flatMap(({ role, content }) => (role === 'user' ? content : []))
    .flatMap((part) => (part.type === 'file' && part.data.type === 'data' ? part.data : []));
}
