import { Check, CircleHelp, LoaderCircle, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { subjectOf } from '../../shared/describe-step.ts';
import type { Entry, Step } from '../../shared/entries.ts';
import { formatDuration, t, toolLabel } from '../i18n.ts';
import { Fold } from './fold.tsx';
import { StoredImage } from './stored-image.tsx';

const ICONS = { running: LoaderCircle, done: Check, failed: X, skipped: Minus, unknown: CircleHelp };

export function StepRow({ step }: { step: Entry<Step> }): ReactNode {
  const Icon = ICONS[step.status];
  const args = JSON.stringify(step.args ?? {}, null, 2);
  const summary = (
    <>
      <Icon role="img" aria-label={t(`step_${step.status}`)} className={step.status === 'running' ? 'spinning' : ''} />
      <b className="clipped">{toolLabel(step.tool)}</b>
      <span className="clipped spacer">{subjectOf(step)}</span>
    </>
  );
  return (
    <div className="step" data-status={step.status} data-nested={step.parent !== undefined}>
      <Fold id={step.seq} summary={summary}>
        {args !== '{}' && <Excerpt label={t('arguments')} text={args} />}
        {step.text && <Excerpt label={`${t('result')} · ${formatDuration(step.ms)}`} text={step.text} />}
        {step.image && <StoredImage file={step.image} alt={t('screenshot')} />}
      </Fold>
    </div>
  );
}

function Excerpt({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <figure>
      <figcaption>{label}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}
