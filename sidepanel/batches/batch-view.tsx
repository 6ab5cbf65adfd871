import './batches.css';
import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, ToggleButton } from 'react-aria-components';
import { Virtualizer } from 'virtua';
import { resultsOf } from '../../shared/batches.ts';
import type { Conversation } from '../../shared/entries.ts';
import { Spent } from '../chat/spent.tsx';
import { formatNumber, t } from '../i18n.ts';
import { openRun, report, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { FaultNotice } from '../ui/fault-notice.tsx';
import { SheetExport } from '../ui/sheet.tsx';
import { PauseButton } from '../workflows/run-controls.tsx';
import { RunHeading } from '../workflows/run-heading.tsx';
import { RowStatus, STATUS_LABELS } from './row-status.tsx';
import { useBatch } from './rows.ts';

const FILTERS = ['done', 'failed', 'unknown', 'pending'] as const;
type Filter = (typeof FILTERS)[number];

/** A batch's conversation: its rows stand in place of its log. */
export default function BatchView({ conversation }: { conversation: Conversation }): ReactNode {
  const { id: conversationId, title } = conversation;
  const runId = usePanel((state) => openRun(state)?.runId);
  const ending = usePanel(({ entries }) => entries.findLast((entry) => entry.type === 'end'));
  const connections = usePanel((state) => state.connections);
  const [open, show] = useBatch(conversationId, `${runId} ${connections}`);
  const [picked, pick] = useState<Filter>();
  const { batch, rows = [] } = open ?? {};

  const byStatus = Map.groupBy(rows, ({ status }) => (status === 'running' ? 'pending' : status));
  const count = (status: Filter): number => byStatus.get(status)?.length ?? 0;
  const filter = picked && count(picked) > 0 ? picked : undefined;
  const finished = rows.length - count('pending');
  // A running batch tells of the row by itself, and may by now have run it again.
  const settle = (index: number, happened: boolean): unknown =>
    worker.settleRow({ conversationId, index, happened }).then((row) => runId || show([row]), report);
  // The counts say all that there is to say of a batch that came to its last row, or was paused.
  const wasCutShort = ending?.data === undefined || Object(ending.data).pending > 0;
  const cause =
    !runId && wasCutShort && (ending?.kind || ending?.status === 'failed' || ending?.status === 'needs_user') && ending;

  return (
    <div className="screen batch">
      <RunHeading conversation={conversation} />
      <progress aria-label={t('progress')} max={rows.length || 1} value={finished} />
      <div className="actions">
        <small className="spacer">{t('rowsFinished', formatNumber(finished), formatNumber(rows.length))}</small>
        {FILTERS.filter(count).map((status) => (
          <ToggleButton
            key={status}
            className="toggle"
            isSelected={status === filter}
            onChange={(isOn) => pick(isOn ? status : undefined)}
          >
            {`${t(STATUS_LABELS[status])} ${formatNumber(count(status))}`}
          </ToggleButton>
        ))}
      </div>
      {cause && <FaultNotice tone={cause.status === 'failed' ? 'bad' : 'plain'} kind={cause.kind} text={cause.text} />}
      {count('unknown') > 0 && <small>{t('unknownRowsHint')}</small>}
      <div className="actions">
        {(runId || count('pending') > 0) && <PauseButton conversationId={conversationId} runId={runId} />}
        {!runId && count('failed') > 0 && (
          <Button className="button" onPress={() => worker.retryFailedRows({ conversationId }).catch(report)}>
            <RotateCcw />
            {t('retryFailed')}
          </Button>
        )}
        {!runId && ending && <Spent ending={ending} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <section key={filter} className="batch-rows" aria-label={t('rows')} tabIndex={0}>
        <Virtualizer data={filter ? (byStatus.get(filter) ?? []) : rows}>
          {(row) => <RowStatus key={row.index} row={row} onSettle={(happened) => settle(row.index, happened)} />}
        </Virtualizer>
      </section>
      {batch && finished > 0 && (
        <SheetExport name={t('resultsOf', title)} read={() => resultsOf(batch.columns, rows)} />
      )}
    </div>
  );
}
