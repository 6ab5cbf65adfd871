import type { Endpoint } from '../../../shared/settings.ts';
import type { Provider } from '../provider.ts';
import { anthropic } from './anthropic.ts';
import { builtIn } from './chrome.ts';
import { google } from './google.ts';
import { ollama } from './ollama.ts';
import { openAi } from './openai.ts';
import { openAiCompatible } from './openai-compatible.ts';

export const providers: Record<Endpoint['provider'], Provider> = {
  openai: openAi,
  anthropic,
  google,
  ollama,
  'openai-compatible': openAiCompatible,
  chrome: builtIn,
};
