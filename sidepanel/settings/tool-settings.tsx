import { type ReactNode, useState } from 'react';
import { parse } from '../../shared/rpc.ts';
import { Settings } from '../../shared/settings.ts';
import { t } from '../i18n.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Check } from '../ui/check.tsx';
import { Choices } from '../ui/choices.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { type Fields, formOf, SchemaForm } from '../ui/schema-form.tsx';
import { Section } from '../ui/section.tsx';

const STRATEGIES = ['hybrid', 'template', 'llm'] as const;

const Limits = Settings.pick({ sandbox: true, toolKinds: true }).extend({
  factory: Settings.shape.factory.unwrap().pick({ runTests: true, testCases: true }).prefault({}),
});
const LIMITS_FORM = formOf(Limits);

interface Props {
  settings: Settings;
  onChange(change: (stored: Settings) => Partial<Settings>): Promise<void>;
}

export function ToolSettings({ settings, onChange }: Props): ReactNode {
  const [limits, setLimits] = useState<Fields>(() => Limits.parse(settings));
  const { enabled, strategy } = settings.factory;
  const setFactory = (change: Partial<Settings['factory']>): unknown =>
    onChange(({ factory }) => ({ factory: { ...factory, ...change } }));

  function saveLimits(): Promise<void> {
    const { factory, ...others } = parse(Limits, limits);
    return onChange((stored) => ({ ...others, factory: { ...stored.factory, ...factory } }));
  }

  const isSaved = JSON.stringify(Limits.safeParse(limits).data) === JSON.stringify(Limits.parse(settings));
  return (
    <>
      <Section title={t('toolFactory')}>
        <Check label={t('factoryEnabled')} isOn={enabled} onChange={(isOn) => setFactory({ enabled: isOn })} />
        {enabled && (
          <Choices
            label={t('strategy')}
            look="tiles"
            options={STRATEGIES.map((value) => ({ value, label: t(`origin_${value}`) }))}
            value={strategy}
            onChange={(chosen) => setFactory({ strategy: chosen })}
          />
        )}
      </Section>
      <Disclosure title={t('advanced')}>
        <ActionForm
          label={t('save')}
          onSubmit={saveLimits}
          others={<small role="status">{isSaved && t('saved')}</small>}
        >
          <SchemaForm schema={LIMITS_FORM} value={limits} onChange={setLimits} />
        </ActionForm>
      </Disclosure>
    </>
  );
}
