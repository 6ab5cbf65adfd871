import { z } from 'zod';
import { MAX_STEP_LIMIT } from './limits.ts';
import { FactorySettings } from './made-tools.ts';
import { SERVER_PROVIDERS, TOOL_CALL_MODES } from './models.ts';
import { SandboxLimits } from './sandbox.ts';
import { ToolKindSettings } from './tools-file.ts';

export const MIN_CONTEXT_TOKENS = 8000;

export const Endpoint = z.object({
  provider: z.enum([...SERVER_PROVIDERS, 'chrome']),
  /** The provider's own address when left out. */
  baseUrl: z.string().optional(),
});
export type Endpoint = z.infer<typeof Endpoint>;

const perMillionTokens = z.number().min(0).optional();

/** In US dollars. Cached input costs the same as other input when left out. */
const Price = z.object({ input: perMillionTokens, cached: perMillionTokens, output: perMillionTokens });
export type Price = z.infer<typeof Price>;

export const ModelConfig = Endpoint.extend({
  model: z.string().min(1),
  toolCalls: z.enum(TOOL_CALL_MODES).default('auto'),
  /** These two override what the provider says about the model. */
  contextTokens: z.int().min(MIN_CONTEXT_TOKENS).optional(),
  vision: z.boolean().optional(),
  price: Price.optional(),
});
export type ModelConfig = z.infer<typeof ModelConfig>;

export interface ModelChoice {
  /** The user's chosen model when left out. */
  model?: ModelConfig;
  apiKey?: string;
}

const MAX_LOOPS = 50;
export const MAX_INSTRUCTIONS_LENGTH = 4000;
export const MAX_PROMPT_LENGTH = 20_000;

export interface NamedText {
  name: string;
  text: string;
}

const namedTexts = (longest: number): z.ZodDefault<z.ZodType<NamedText[], NamedText[]>> =>
  z.array(z.object({ name: z.string().min(1), text: z.string().min(1).max(longest) })).default([]);

export const Settings = z.object({
  model: ModelConfig.optional(),
  maxLoops: z.int().min(1).max(MAX_STEP_LIMIT).default(MAX_LOOPS),
  permissionMode: z.enum(['confirm-commits', 'read-only', 'ask-every-time', 'dont-ask']).default('confirm-commits'),
  alwaysSites: z.array(z.string()).default([]),
  neverSites: z.array(z.string()).default([]),
  instructions: z.string().max(MAX_INSTRUCTIONS_LENGTH).default(''),
  /** Each is named by its site. */
  siteInstructions: namedTexts(MAX_INSTRUCTIONS_LENGTH),
  prompts: namedTexts(MAX_PROMPT_LENGTH),
  sandbox: SandboxLimits.prefault({}),
  factory: FactorySettings.prefault({}),
  toolKinds: ToolKindSettings.prefault({}),
});
export type Settings = z.infer<typeof Settings>;

export const Secret = z.object({
  name: z.string().regex(/^[\w-]{1,64}$/, 'A name has letters, digits, "_" and "-" only'),
  site: z.string().min(1),
  value: z.string().min(1),
});
export type Secret = z.infer<typeof Secret>;

export function placeholderOf(name: string): string {
  return `{{secret:${name}}}`;
}

/** Local servers take any key, and hiding one such as "ollama" would garble every page that has the word. */
export function isRealKey(key: string): boolean {
  return key.length >= 12;
}
