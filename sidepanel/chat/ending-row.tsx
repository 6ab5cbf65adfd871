import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import type { Ending, Entry } from '../../shared/entries.ts';
import { formatCount, formatDuration, t } from '../i18n.ts';
import { isWithModel, report, update, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Output } from './output.tsx';
import { StoredImage } from './stored-image.tsx';

export function EndingRow({ ending, isLast }: { ending: Entry<Ending>; isLast: boolean }): ReactNode {
  const { status, text, data, conversationId, usage, ms } = ending;
  const { inputTokens, cachedTokens, outputTokens } = usage;
  const tokens = inputTokens + outputTokens;
  // A workflow's run has its own controls, above its conversation.
  const canGoOn = usePanel(isWithModel);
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
          {isLast && canGoOn && (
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
        <small title={t('tokensDetail', ...[inputTokens, cachedTokens, outputTokens].map(formatCount))}>
          {status === 'done' && `${t('step_done')} · `}
          {formatDuration(ms)}
          {tokens > 0 && ` · ${t('tokens', formatCount(tokens))}`}
        </small>
        {status === 'done' && text && data !== null && <CopyButton text={text} />}
      </div>
    </div>
  );
}

function CopyButton({ text }: { text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={t(isCopied ? 'copied' : 'copy')}
      onPress={() => navigator.clipboard.writeText(text).then(() => setCopied(true), report)}
      onBlur={() => setCopied(false)}
    />
  );
}
