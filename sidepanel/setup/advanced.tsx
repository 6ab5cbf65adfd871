import type { ReactNode } from 'react';
import { MIN_CONTEXT_TOKENS, type ModelConfig } from '../../shared/settings.ts';
import { t } from '../i18n.ts';
import { Choices } from '../ui/choices.tsx';
import { CountField } from '../ui/count-field.tsx';
import { Disclosure } from '../ui/disclosure.tsx';

interface Props {
  config: ModelConfig;
  onChange(change: Partial<ModelConfig>): void;
  children: ReactNode;
}

export function Advanced({ config, onChange, children }: Props): ReactNode {
  const automatic = { value: 'auto', label: t('automatic') } as const;
  return (
    <Disclosure title={t('advanced')}>
      {children}
      <Choices
        label={t('toolCalls')}
        look="tiles"
        options={[
          automatic,
          { value: 'native', label: t('toolCalls_native') },
          { value: 'json', label: t('toolCalls_json') },
        ]}
        value={config.toolCalls}
        onChange={(toolCalls) => onChange({ toolCalls })}
      />
      <Choices
        label={t('vision')}
        look="tiles"
        options={[automatic, { value: 'true', label: t('yes') }, { value: 'false', label: t('no') }]}
        value={String(config.vision ?? 'auto')}
        onChange={(vision) => onChange({ vision: vision === 'auto' ? undefined : vision === 'true' })}
      />
      <CountField
        label={t('contextTokens')}
        placeholder={t('automatic')}
        minValue={MIN_CONTEXT_TOKENS}
        value={config.contextTokens ?? Number.NaN}
        onChange={(tokens) => onChange({ contextTokens: tokens || undefined })}
      />
      <fieldset className="prices">
        <legend>{t('price')}</legend>
        {(['input', 'cached', 'output'] as const).map((part) => (
          <CountField
            key={part}
            label={t(`price_${part}`)}
            minValue={0}
            step={0.0001}
            formatOptions={{ maximumFractionDigits: 4 }}
            value={config.price?.[part] ?? Number.NaN}
            onChange={(dollars) =>
              onChange({ price: { ...config.price, [part]: Number.isNaN(dollars) ? undefined : dollars } })
            }
          />
        ))}
      </fieldset>
      <small>{t('priceHint')}</small>
    </Disclosure>
  );
}
