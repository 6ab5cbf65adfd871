import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from 'react';
import type { Activity, LiveRun } from '../../shared/events.ts';
import { formatPercent, t, toolLabel } from '../i18n.ts';
import { openRun, usePanel } from '../state/store.ts';
import { Markdown } from './markdown.tsx';

const REASONING_TAIL = 600;

/** The reply that is streaming, and what the run is doing now. */
export function LiveRow(): ReactNode {
  const run = usePanel(openRun);
  // Deltas can come faster than frames.
  const text = useDeferredValue(run?.draft.text);
  const reply = useMemo(() => text && <Markdown text={text} />, [text]);
  if (!run) return <div className="live" />;
  return (
    <div className="live">
      {run.draft.reasoning && (
        <div className="reasoning streaming">
          <p>{run.draft.reasoning.slice(-REASONING_TAIL)}</p>
        </div>
      )}
      {run.draft.text && reply}
      <div className="status" role="status">
        <span className="pulse" />
        <Status run={run} />
      </div>
    </div>
  );
}

function Status({ run: { activity, draft, questions, kind, client = '' } }: { run: LiveRun }): ReactNode {
  if (questions.length > 0) return t('waitingForYou');
  if (kind === 'recording') return `${t('recording')}…`;
  if (kind === 'client') return t('waitingForClient', client);
  switch (activity?.kind) {
    case 'tool':
      return `${toolLabel(activity.tool)}…`;
    case 'retrying':
      return <Countdown key={activity.until} {...activity} />;
    case 'downloading':
      return t('downloading', formatPercent(activity.fraction));
    default:
      if (kind === 'workflow' && !activity) return `${t('running')}…`;
      return t(draft.text ? 'writing' : 'thinking');
  }
}

function Countdown({ until, cause, fault }: Extract<Activity, { kind: 'retrying' }>): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return (
    <div>
      <p role="timer">{t('retryingIn', String(Math.max(0, Math.ceil((until - now) / 1000))))}</p>
      <small title={cause}>{fault ? t(`fault_${fault}`) : cause}</small>
    </div>
  );
}
