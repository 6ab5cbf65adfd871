import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Ending, type Entry, hasActed } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import { isWithModel, usePanel } from '../state/store.ts';
import { resumeChat } from '../state/sync.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Output } from './output.tsx';
import { Shortfall } from './shortfall.tsx';
import { Spent } from './spent.tsx';
import { StoredImage } from './stored-image.tsx';

export function EndingRow({ ending, isLast }: { ending: Entry<Ending>; isLast: boolean }): ReactNode {
  const { status, text, data, conversationId } = ending;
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
        <Spent ending={ending} />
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
  return <IconButton icon={RotateCcw} label={t('answerAgain')} onPress={() => resumeChat(conversationId, answering)} />;
}
