import { Check, CircleHelp, LoaderCircle, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Entry, Step } from '../../shared/entries.ts';
import { formatDuration, t } from '../i18n.ts';
import { Excerpt } from '../ui/excerpt.tsx';
import { FileDownload } from './file-download.tsx';
import { Fold } from './fold.tsx';
import { setbackOf, stepSentence } from './step-sentence.ts';
import { StoredImage } from './stored-image.tsx';

const ICONS = { running: LoaderCircle, done: Check, failed: X, skipped: Minus, unknown: CircleHelp };

export function StepRow({ step }: { step: Entry<Step> }): ReactNode {
  // The user's own no, or Stop, is not a fault.
  const isByUser = step.error === 'DeniedError' || (step.error === 'AbortError' && step.status === 'failed');
  const look = isByUser ? 'skipped' : step.status;
  const Icon = ICONS[look];
  const args = JSON.stringify(step.args ?? {}, null, 2);
  const setback = setbackOf(step);
  const summary = (
    <>
      <Icon role="img" aria-label={t(`step_${look}`)} className={look === 'running' ? 'spinning' : ''} />
      <span className="sentence spacer">{stepSentence(step)}</span>
      {setback && <small>{setback}</small>}
    </>
  );
  return (
    <div className="step" data-status={look} data-nested={step.parent !== undefined}>
      <Fold id={step.seq} summary={summary}>
        {args !== '{}' && <Excerpt label={`${t('arguments')} · ${step.tool}`} value={args} />}
        {step.text && <Excerpt label={`${t('result')} · ${formatDuration(step.ms)}`} value={step.text} />}
        {step.image && <StoredImage file={step.image} alt={t('screenshot')} />}
      </Fold>
      {step.file && <FileDownload file={step.file} />}
    </div>
  );
}
