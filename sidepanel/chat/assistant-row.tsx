import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AssistantMessage } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import { Fold } from './fold.tsx';
import { Markdown } from './markdown.tsx';
import { StoredImage } from './stored-image.tsx';

interface Props extends Pick<AssistantMessage, 'text' | 'reasoning' | 'files'> {
  id: number;
}

export function AssistantRow({ id, text, reasoning, files }: Props): ReactNode {
  const summary = (
    <>
      <Lightbulb />
      <b>{t('reasoning')}</b>
      <span className="clipped spacer">{reasoning.slice(0, 160)}</span>
    </>
  );
  return (
    <>
      {reasoning && (
        <Fold id={id} summary={summary}>
          <p className="reasoning">{reasoning}</p>
        </Fold>
      )}
      {text && <Markdown text={text} />}
      {files.map((file) => (
        <StoredImage key={file.id} file={file} alt={t('generatedImage')} />
      ))}
    </>
  );
}
