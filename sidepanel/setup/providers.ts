import { baseUrlOf, PRESETS, type Preset } from '../../shared/models.ts';
import type { ModelConfig } from '../../shared/settings.ts';
import { t } from '../i18n.ts';

export const CUSTOM: Preset = { label: t('customProvider'), provider: 'openai-compatible', local: false };
export const BUILT_IN: Preset = { label: t('builtInProvider'), provider: 'chrome', local: true };

export function presetOf(model: ModelConfig): Preset {
  if (model.provider === 'chrome') return BUILT_IN;
  const sameKind = PRESETS.filter(({ provider }) => provider === model.provider);
  const sameServer = sameKind.find(({ baseUrl }) => baseUrl === baseUrlOf(model));
  return sameServer ?? (model.provider === CUSTOM.provider ? undefined : sameKind[0]) ?? CUSTOM;
}

export function modelName(model: ModelConfig | undefined): string {
  if (!model) return t('noModel');
  return model.provider === 'chrome' ? t('builtInModel') : model.model;
}

export function serverName(model: ModelConfig): string {
  const preset = presetOf(model);
  return preset === CUSTOM ? (URL.parse(baseUrlOf(model) ?? '')?.host ?? '') : preset.label;
}

/** Where each hosted provider hands out its keys. */
export const KEY_PAGES: Record<string, string> = {
  OpenAI: 'https://platform.openai.com/api-keys',
  Anthropic: 'https://console.anthropic.com/settings/keys',
  Gemini: 'https://aistudio.google.com/apikey',
  OpenRouter: 'https://openrouter.ai/keys',
  DeepSeek: 'https://platform.deepseek.com/api_keys',
};
