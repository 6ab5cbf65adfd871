import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { veiled } from '../../shared/call-sentence.ts';
import type { Entry, UserMessage } from '../../shared/entries.ts';
import { shortened } from '../../shared/tokens.ts';
import { t } from '../i18n.ts';
import { openRun, update, usePanel } from '../state/store.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { StoredImage } from './stored-image.tsx';

const MOST_TOKENS = 300;

/** A pasted document would push its answer out of view. */
function Words({ text }: { text: string }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  if (shortened(text, MOST_TOKENS) === text) return <p>{text}</p>;
  return (
    <>
      <p>{isWhole ? text : shortened(text, MOST_TOKENS / 3)}</p>
      <Button className="button quiet" onPress={() => setWhole(!isWhole)}>
        {t(isWhole ? 'showLess' : 'showAll')}
      </Button>
    </>
  );
}

export function UserRow({ message }: { message: Entry<UserMessage> }): ReactNode {
  const { text, files, selection, attached = [], mentioned = [], parent } = message;
  const isLive = usePanel((state) => openRun(state) !== undefined);
  // Inside a step, it is the goal that a workflow gave the agent.
  if (parent !== undefined) {
    return (
      <p className="goal" data-nested>
        {t('goal', text)}
      </p>
    );
  }
  const extras = [...mentioned.map((title) => `@${title}`), ...attached.map((name) => t('attachedFile', name))];
  return (
    <div className="user-row">
      {text && <CopyButton label={t('copyMessage')} text={text} />}
      {!isLive && <IconButton icon={Pencil} label={t('editMessage')} onPress={() => update({ editing: message })} />}
      <div className="user-message">
        {selection && <blockquote>{selection.slice(0, 500)}</blockquote>}
        {files.map((file) => (
          <StoredImage key={file.id} file={file} alt={file.name} />
        ))}
        {text && <Words text={veiled(text)} />}
        {extras.length > 0 && <small>{extras.join('\n')}</small>}
      </div>
    </div>
  );
}
