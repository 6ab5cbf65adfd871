import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { BatchRow } from '../../shared/batches.ts';
import { cellText } from '../../shared/sheets/table.ts';
import { StoredImage } from '../chat/stored-image.tsx';
import { t } from '../i18n.ts';
import { Badge } from '../ui/badge.tsx';
import { plainError } from '../workflows/plain-error.ts';

export const STATUS_LABELS = {
  pending: 'pending',
  running: 'step_running',
  done: 'step_done',
  failed: 'step_failed',
  unknown: 'unknown',
} as const;
const TONES = { pending: 'plain', running: 'plain', done: 'good', failed: 'bad', unknown: 'caution' } as const;

interface Props {
  row: BatchRow;
  onSettle(happened: boolean): void;
}

export function RowStatus({ row: { index, cells, status, error, output, screenshot }, onSettle }: Props): ReactNode {
  const text = Object.values(cells).map(cellText).filter(Boolean).join(' · ');
  return (
    <article className="batch-row" aria-label={t('rowNumber', String(index + 1))}>
      <div className="line">
        <small>{index + 1}</small>
        <span className={status === 'unknown' ? 'spacer' : 'clipped spacer'} title={text}>
          {text}
        </span>
        <Badge tone={TONES[status]}>{t(STATUS_LABELS[status])}</Badge>
      </div>
      {error && <small title={error}>{plainError(error)}</small>}
      {screenshot && <StoredImage file={screenshot} alt={t('screenshot')} />}
      {cellText(output) && <small className="clipped">{cellText(output)}</small>}
      {status === 'unknown' && (
        <div className="answers">
          <Button className="button" onPress={() => onSettle(true)}>
            {t('unknown_happened')}
          </Button>
          <Button className="button" onPress={() => onSettle(false)}>
            {t('didNotHappen')}
          </Button>
        </div>
      )}
    </article>
  );
}
