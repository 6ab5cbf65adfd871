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
