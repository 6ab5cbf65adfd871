import type { Endpoint } from './settings.ts';

/** Chrome's built-in model is the one provider that is no server. */
export const SERVER_PROVIDERS = ['openai-compatible', 'openai', 'anthropic', 'google', 'ollama'] as const;
export const TOOL_CALL_MODES = ['auto', 'native', 'json'] as const;

export interface Preset extends Endpoint {
  label: string;
  /** Runs on this machine and needs no key. */
  local: boolean;
}

export const PRESETS: readonly Preset[] = [
  { label: 'OpenAI', provider: 'openai', baseUrl: 'https://api.openai.com/v1', local: false },
  { label: 'Anthropic', provider: 'anthropic', baseUrl: 'https://api.anthropic.com/v1', local: false },
  { label: 'Gemini', provider: 'google', baseUrl: 'https://generativelanguage.googleapis.com/v1beta', local: false },
  { label: 'OpenRouter', provider: 'openai-compatible', baseUrl: 'https://openrouter.ai/api/v1', local: false },
  { label: 'DeepSeek', provider: 'openai-compatible', baseUrl: 'https://api.deepseek.com/v1', local: false },
  { label: 'Ollama', provider: 'ollama', baseUrl: 'http://localhost:11434/api', local: true },
  { label: 'LM Studio', provider: 'openai-compatible', baseUrl: 'http://localhost:1234/v1', local: true },
  { label: 'llama.cpp', provider: 'openai-compatible', baseUrl: 'http://localhost:8080/v1', local: true },
];

export const BUILT_IN_MODEL = 'gemini-nano';

export interface ModelInfo {
  id: string;
  contextTokens?: number;
  vision?: boolean;
}

/** What a test of a real tool round trip found. */
export interface ModelReport {
  toolCalls: 'native' | 'json';
  contextTokens: number;
  vision: boolean;
  ms: number;
}

const OPERATION = /\/(?:chat\/completions|completions|responses|messages|models(?:\/[^/]+:\w+)?|chat|tags|generate)$/;
const DEFAULT_PATHS: Partial<Record<Endpoint['provider'], string>> = { google: '/v1beta' };

/**
 * The base URL that requests go to. People paste bare hosts and whole endpoints; a custom prefix is kept.
 * Undefined when the text is not an http(s) address.
 */
export function baseUrlOf({ provider, baseUrl }: Endpoint): string | undefined {
  const typed = baseUrl?.trim();
  if (!typed)
    return provider === 'openai-compatible' ? undefined : PRESETS.find((p) => p.provider === provider)?.baseUrl;
  const isLocal = /^(?:localhost|[\d.]+|\[.*\]|[^./]+|[^/]+\.local)(?::\d+)?(?:\/|$)/.test(typed);
  const address = typed.includes('://') ? typed : `${isLocal ? 'http' : 'https'}://${typed}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) return undefined;
  const { origin, pathname } = new URL(address);
  const trimmed = pathname.replace(/\/+$/, '');
  const path = trimmed.replace(OPERATION, '');
  // Ollama's OpenAI-style `/v1` cuts long prompts silently, so its native API is always used.
  if (provider === 'ollama') return `${origin}${path.replace(/\/(?:v1|api)$/, '')}/api`;
  return origin + (trimmed ? path : (DEFAULT_PATHS[provider] ?? '/v1'));
}
