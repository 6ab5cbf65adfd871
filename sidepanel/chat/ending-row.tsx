import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { estimateOf, formatCost } from '../../shared/cost.ts';
import { type Ending, type Entry, hasActed } from '../../shared/entries.ts';
import { formatCount, formatDuration, locale, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { isWithModel, usePanel } from '../state/store.ts';
import { resumeChat } from '../state/sync.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Output } from './output.tsx';
import { Shortfall } from './shortfall.tsx';
import { StoredImage } from './stored-image.tsx';

export function EndingRow({ ending, isLast }: { ending: Entry<Ending>; isLast: boolean }): ReactNode {
  const { status, text, data, conversationId, usage, ms } = ending;
  const { inputTokens, cachedTokens, outputTokens } = usage;
  const tokens = inputTokens + outputTokens;
  // A step that could not be replayed leaves a picture of the page as it was.
  const screenshot = usePanel((state) =>
    isWithModel(state) || status !== 'failed'
      ? undefined
      : state.entries.filter((entry) => entry.type === 'step').findLast(({ seq }) => seq < ending.seq)?.image,
  );
  const hasOutput = data !== undefined && data !== null;
  return (
    <div className="ending">
      {status === 'done' && hasOutput && <Output value={data} />}
      <Shortfall ending={ending} isLast={isLast} />
      {screenshot && <StoredImage file={screenshot} alt={t('screenshot')} />}
      <div className="line">
        <small
          className="spacer"
          title={t('tokensDetail', ...[inputTokens, cachedTokens, outputTokens].map(formatCount))}
        >
          {status === 'done' && `${t('step_done')} · `}
          {formatDuration(ms)}
          {tokens > 0 && ` · ${t('tokens', formatCount(tokens))}`}
          {tokens > 0 && <Cost {...ending} />}
        </small>
        {status === 'done' && isLast && <AnswerAgain conversationId={conversationId} />}
        {status === 'done' && text && data !== null && <CopyButton text={text} />}
      </div>
    </div>
  );
}

/** What the server charged or the user's price comes to, or else an estimate from the list price. */
function Cost({ usage, at }: Entry<Ending>): ReactNode {
  const [listed] = useLoaded(() => estimateOf(usage, at), [usage]);
  if (usage.cost !== undefined) return ` · ${formatCost(usage.cost, locale)}`;
  return listed !== undefined && <span title={t('listPrice')}>{` · ≈${formatCost(listed, locale)}`}</span>;
}

/** Offered only while it would repeat nothing that was done. */
function AnswerAgain({ conversationId }: { conversationId: string }): ReactNode {
  const answering = usePanel(({ entries, conversation }) => {
    const at = entries.findLastIndex(({ type, parent }) => type === 'user' && parent === undefined);
    return conversation?.kind === 'chat' && !hasActed(entries.slice(at)) ? entries[at]?.seq : undefined;
  });
  if (answering === undefined) return null;
  return <IconButton icon={RotateCcw} label={t('answerAgain')} onPress={() => resumeChat(conversationId, answering)} />;
}
