import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { type Ending, type Entry, hasActed } from '../../shared/entries.ts';
import { formatCost, formatCount, formatDuration, t } from '../i18n.ts';
import { isWithModel, report, update, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Output } from './output.tsx';
import { StoredImage } from './stored-image.tsx';

export function EndingRow({ ending, isLast }: { ending: Entry<Ending>; isLast: boolean }): ReactNode {
  const { status, text, data, conversationId, usage, ms } = ending;
  const { inputTokens, cachedTokens, outputTokens, cost } = usage;
  const tokens = inputTokens + outputTokens;
  // A workflow's run has its own controls, above its conversation.
  const canGoOn = usePanel(isWithModel);
  const isSession = usePanel(({ conversation }) => conversation?.kind === 'client');
  // A step that could not be replayed leaves a picture of the page as it was.
  const screenshot = usePanel(({ entries }) =>
    canGoOn || status !== 'failed'
      ? undefined
      : entries.filter((entry) => entry.type === 'step').findLast(({ seq }) => seq < ending.seq)?.image,
  );
  const hasOutput = data !== undefined && data !== null;
  return (
    <div className="ending">
      {status === 'done' && hasOutput && <Output value={data} />}
      {status !== 'done' && (
        <Notice
          tone={status === 'failed' ? 'bad' : 'plain'}
          title={t(`end_${status}`)}
          text={text === 'Stopped.' ? '' : text}
        >
          {isLast && canGoOn && !isSession && (
            <div className="line">
              <Button className="button primary" onPress={() => worker.resume({ conversationId }).catch(report)}>
                {t(status === 'failed' ? 'retry' : 'continue')}
              </Button>
              {status === 'failed' && (
                <Button className="button" onPress={() => update({ screen: 'setup' })}>
                  {t('modelSettings')}
                </Button>
              )}
            </div>
          )}
        </Notice>
      )}
      {screenshot && <StoredImage file={screenshot} alt={t('screenshot')} />}
      <div className="line">
        <small
          className="spacer"
          title={t('tokensDetail', ...[inputTokens, cachedTokens, outputTokens].map(formatCount))}
        >
          {status === 'done' && `${t('step_done')} · `}
          {formatDuration(ms)}
          {tokens > 0 && ` · ${t('tokens', formatCount(tokens))}`}
          {cost !== undefined && ` · ${formatCost(cost)}`}
        </small>
        {status === 'done' && isLast && <AnswerAgain conversationId={conversationId} />}
        {status === 'done' && text && data !== null && <CopyButton text={text} />}
      </div>
    </div>
  );
}

/** Offered only while it would repeat nothing that was done. */
function AnswerAgain({ conversationId }: { conversationId: string }): ReactNode {
  const answering = usePanel(({ entries, conversation }) => {
    const at = entries.findLastIndex(({ type, parent }) => type === 'user' && parent === undefined);
    return conversation?.kind === 'chat' && !hasActed(entries.slice(at)) ? entries[at]?.seq : undefined;
  });
  if (answering === undefined) return null;
  return (
    <IconButton
      icon={RotateCcw}
      label={t('answerAgain')}
      onPress={() => worker.resume({ conversationId, answering }).catch(report)}
    />
  );
}
