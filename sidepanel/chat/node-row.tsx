import { Check, Play, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Entry, ExecutionHistory } from '../../shared/entries.ts';
import { cellText } from '../../shared/sheets/table.ts';
import { formatDuration, t } from '../i18n.ts';
import { Excerpt } from '../ui/excerpt.tsx';
import { plainError } from '../workflows/plain-error.ts';
import { Fold } from './fold.tsx';

/** Other nodes are shown by their own steps, or by the run's ending. The graph has them all. */
const WITHOUT_STEPS = ['variable', 'route', 'fork', 'join', 'loop_start', 'subgraph'];

export function hasRow({ action, success, threadId, output }: ExecutionHistory): boolean {
  const isFirst = action === 'start' && !threadId.includes('/');
  return !success || WITHOUT_STEPS.includes(action) || (isFirst && Object.keys(output ?? {}).length > 0);
}

export function NodeRow({ record }: { record: Entry<ExecutionHistory> }): ReactNode {
  const { seq, nodeId, action, success, error, output, parent } = record;
  const isStart = action === 'start';
  const Icon = isStart ? Play : success ? Check : X;
  const gist = isStart
    ? Object.values(output ?? {})
        .map(cellText)
        .join(', ')
    : action === 'variable' && cellText(output);
  const summary = (
    <>
      <Icon role="img" aria-label={t(success ? 'step_done' : 'step_failed')} />
      <b className="clipped">{isStart ? t('field_input') : nodeId}</b>
      <span className="clipped spacer">
        {(error ? plainError(error) : gist || chrome.i18n.getMessage(`node_${action}`)).slice(0, 160)}
      </span>
    </>
  );
  return (
    <div className="step" data-status={success ? 'done' : 'failed'} data-nested={parent !== undefined}>
      <Fold id={seq} summary={summary}>
        <NodeDetails record={record} />
      </Fold>
    </div>
  );
}

export function NodeDetails({
  record: { input, output, error, executionTime },
}: {
  record: ExecutionHistory;
}): ReactNode {
  return (
    <>
      <small>{t('took', formatDuration(executionTime))}</small>
      <Excerpt label={t('field_input')} value={input} />
      <Excerpt label={t('field_output')} value={output} />
      <Excerpt label={t('error')} value={error} />
    </>
  );
}
