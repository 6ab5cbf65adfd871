import type { ReactNode } from 'react';
import type { ToolStatistics } from '../../shared/tools-api.ts';
import { formatDuration, formatNumber, formatWhen, t } from '../i18n.ts';
import { Section } from '../ui/section.tsx';
import { Values } from '../ui/values.tsx';

export function Statistics({ statistics }: { statistics?: ToolStatistics }): ReactNode {
  if (!statistics) return null;
  const { calls, failures, totalMs, lastCalledAt } = statistics;
  const values = [
    { label: t('calls'), value: formatNumber(calls) },
    { label: t('failures'), value: formatNumber(failures) },
    { label: t('meanTime'), value: formatDuration(totalMs / calls) },
    { label: t('lastCalled'), value: formatWhen(lastCalledAt) },
  ];
  return (
    <Section title={t('statistics')}>
      <Values values={values} />
    </Section>
  );
}
