import { type ReactNode, useState } from 'react';
import { baseUrlOf, type Preset } from '../../shared/models.ts';
import type { ModelConfig } from '../../shared/settings.ts';
import { t } from '../i18n.ts';
import { usePanel } from '../state/store.ts';
import { Field } from '../ui/field.tsx';
import { Advanced } from './advanced.tsx';
import { ModelPicker } from './model-picker.tsx';
import { KEY_PAGES } from './providers.ts';
import { TestForm } from './test-form.tsx';

interface Props {
  preset: Preset;
  saved?: ModelConfig;
  keyedOrigins: string[];
}

export function ServerForm({ preset, saved, keyedOrigins }: Props): ReactNode {
  const { provider } = preset;
  const [config, setConfig] = useState<ModelConfig>(saved ?? { provider, model: '', toolCalls: 'auto' });
  const [address, setAddress] = useState(saved?.baseUrl ?? preset.baseUrl ?? '');
  const [isTypingAddress, setTypingAddress] = useState(false);
  const [key, setKey] = useState<{ value: string; origin?: string }>({ value: '' });
  const wasKeyRefused = usePanel(({ subject }) => subject === 'key');

  const baseUrl = baseUrlOf({ provider, baseUrl: address });
  const origin = baseUrl && new URL(baseUrl).origin;
  // A key belongs to the server that it was typed for.
  const apiKey = ((key.origin ?? origin) === origin && key.value) || undefined;
  const hasStoredKey = keyedOrigins.includes(origin ?? '');
  const isHosted = !preset.local && preset.baseUrl !== undefined;
  const needsKey = isHosted && baseUrl === preset.baseUrl && !hasStoredKey;
  // Half an address is someone else's server.
  const canList = baseUrl !== undefined && !isTypingAddress && (apiKey !== undefined || !needsKey);

  const addressField = (
    <Field
      label={t('serverUrl')}
      placeholder="https://example.com/v1"
      hint={baseUrl ? t('serverUrlFinal', baseUrl) : t('serverUrlHint')}
      value={address}
      validate={() => (baseUrl ? undefined : t('serverUrlInvalid'))}
      onChange={setAddress}
      onFocusChange={(isFocused) => {
        setTypingAddress(isFocused);
        setKey({ value: apiKey ?? '', origin });
      }}
    />
  );

  return (
    <TestForm model={{ ...config, baseUrl, model: config.model.trim() }} apiKey={apiKey}>
      {!isHosted && addressField}
      <Field
        label={t(isHosted ? 'apiKey' : 'apiKeyOptional')}
        type="password"
        placeholder={hasStoredKey ? t('apiKeyStored') : undefined}
        hint={
          isHosted && (
            <a href={KEY_PAGES[preset.label]} target="_blank" rel="noreferrer">
              {t('getKey', preset.label)}
            </a>
          )
        }
        autoFocus={wasKeyRefused && saved !== undefined}
        isRequired={needsKey}
        value={apiKey ?? ''}
        onChange={(value) => setKey({ value, origin })}
      />
      <ModelPicker
        provider={provider}
        baseUrl={canList ? baseUrl : undefined}
        apiKey={apiKey}
        value={config.model}
        onChange={(model) =>
          setConfig((current) => ({ ...current, model, price: model === current.model ? current.price : undefined }))
        }
      />
      <Advanced config={config} onChange={(change) => setConfig({ ...config, ...change })}>
        {isHosted && addressField}
      </Advanced>
    </TestForm>
  );
}
