import { AtSign, type LucideIcon, Pencil, TextQuote, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasActed } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import { update, usePanel } from '../state/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import type { Draft } from './draft.ts';

interface Props {
  icon: LucideIcon;
  name: string;
  /** Shown in place of the name. */
  children?: ReactNode;
  onRemove(): void;
}

export function Chip({ icon: Icon, name, children, onRemove }: Props): ReactNode {
  return (
    <li>
      <Icon />
      {children ?? <span className="clipped">{name}</span>}
      <IconButton icon={X} label={t('removeFile', name)} onPress={onRemove} />
    </li>
  );
}

/** What goes with the message beside its files: the selected text and the mentioned tabs. */
export function ContextChips({ draft }: { draft: Draft }): ReactNode {
  const { selection, mentions, setMentions } = draft;
  if (!selection && mentions.length === 0) return null;
  return (
    <ul className="files" aria-label={t('messageContext')}>
      {selection && (
        <Chip icon={TextQuote} name={selection.slice(0, 100)} onRemove={() => update({ selection: undefined })} />
      )}
      {mentions.map((tab) => (
        <Chip
          key={tab.id}
          icon={AtSign}
          name={tab.title}
          onRemove={() => setMentions(mentions.filter((other) => other !== tab))}
        />
      ))}
    </ul>
  );
}

export function EditingBar(): ReactNode {
  const editing = usePanel((state) => state.editing);
  const isKept = usePanel(({ entries }) => editing && hasActed(entries.filter(({ seq }) => seq > editing.seq)));
  if (!editing) return null;
  return (
    <div className="line editing">
      <Pencil />
      <small className="spacer">{t(isKept ? 'editingKeeps' : 'editingReplaces')}</small>
      <IconButton icon={X} label={t('cancelEdit')} onPress={() => update({ editing: undefined })} />
    </div>
  );
}
