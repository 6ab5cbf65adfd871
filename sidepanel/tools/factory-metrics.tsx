import type { ReactNode } from 'react';
import { formatDuration, formatPercent, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { worker } from '../state/worker.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { Values } from '../ui/values.tsx';

const METRICS = [
  ['tool_creation_success_rate', formatPercent],
  ['tool_execution_latency', formatDuration],
  ['sandbox_timeout_rate', formatPercent],
  ['cache_hit_rate', formatPercent],
] as const;

export function FactoryMetrics(): ReactNode {
  const [metrics] = useLoaded(worker.getFactoryMetrics, []);
  if (metrics?.tool_creation_success_rate === undefined) return null;
  const values = METRICS.map(([name, format]) => ({
    label: t(`metric_${name}`),
    value: metrics[name] === undefined ? '–' : format(metrics[name]),
  }));
  return (
    <Disclosure title={t('factoryRecord')}>
      <Values values={values} />
    </Disclosure>
  );
}
