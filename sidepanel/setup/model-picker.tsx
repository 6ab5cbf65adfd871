import { ChevronDown } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { ComboBox, FieldError, Input, Label, ListBox, ListBoxItem, Popover, Text } from 'react-aria-components';
import type { ModelInfo } from '../../shared/models.ts';
import type { Endpoint } from '../../shared/settings.ts';
import { t } from '../i18n.ts';
import { worker } from '../state/worker.ts';
import { type Fault, faultOf } from '../ui/fault-notice.tsx';
import { IconButton } from '../ui/icon-button.tsx';

const TYPING_PAUSE_MS = 300;

interface Props extends Endpoint {
  apiKey?: string;
  value: string;
  onChange(model: string): void;
}

/** Lists the server's models once `baseUrl` is given. A name that is not listed can be typed. */
export function ModelPicker({ provider, baseUrl, apiKey, value, onChange }: Props): ReactNode {
  const [{ models, error }, setListing] = useState<{ models?: ModelInfo[]; error?: Fault }>({});
  const chooseOnly = useEffectEvent(([only, ...others]: ModelInfo[]) => {
    if (only && others.length === 0 && !value) onChange(only.id);
  });

  useEffect(() => {
    setListing({});
    if (!baseUrl) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const listing = await worker.listModels({ endpoint: { provider, baseUrl }, apiKey }).then(
        (listed) => ({ models: listed }),
        (failure: unknown) => ({ models: [], error: faultOf(failure) }),
      );
      if (!isCurrent) return;
      setListing(listing);
      chooseOnly(listing.models);
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [provider, baseUrl, apiKey]);

  return (
    <ComboBox
      className="field"
      defaultItems={models ?? []}
      inputValue={value}
      onInputChange={onChange}
      allowsCustomValue
      isRequired
    >
      <Label>{t('model')}</Label>
      <div className="combo">
        <Input placeholder={t('modelHint')} spellCheck="false" />
        <IconButton icon={ChevronDown} label={t('showModels')} isDisabled={!models?.length} />
      </div>
      {baseUrl && !error && (
        <Text slot="description">{models ? t('modelsFound', String(models.length)) : t('modelsLoading')}</Text>
      )}
      {error && (
        <span className="field-error" role="alert" title={error.text}>
          {error.kind ? t(`fault_${error.kind}`) : error.text}
        </span>
      )}
      <FieldError className="field-error" />
      <Popover className="popover suggestions" offset={4}>
        <ListBox<ModelInfo>>{({ id }) => <ListBoxItem>{id}</ListBoxItem>}</ListBox>
      </Popover>
    </ComboBox>
  );
}
