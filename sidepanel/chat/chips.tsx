import { AtSign, FolderOpen, type LucideIcon, Paperclip, Pencil, TextQuote, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { hasActed } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import type { GrantedFolder } from '../state/folder.ts';
import { report, update, usePanel } from '../state/store.ts';
import { focusBox } from '../state/sync.ts';
import { IconButton } from '../ui/icon-button.tsx';
import type { Draft } from './draft.ts';

interface Props {
  icon: LucideIcon;
  /** Shown in place of the icon, if it is a picture. */
  file?: File;
  name: string;
  /** Shown in place of the name. */
  children?: ReactNode;
  onRemove(): void;
}

function Thumbnail({ icon: Icon, file }: Pick<Props, 'icon' | 'file'>): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!file?.type.startsWith('image/')) return;
    const made = URL.createObjectURL(file);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  return url ? <img src={url} alt="" onError={() => setUrl(undefined)} /> : <Icon />;
}

function Chip({ icon, file, name, children, onRemove }: Props): ReactNode {
  return (
    <li>
      <Thumbnail icon={icon} file={file} />
      {children ?? <span className="clipped">{name}</span>}
      <IconButton
        icon={X}
        label={t('remove', name)}
        onPress={() => {
          onRemove();
          focusBox();
        }}
      />
    </li>
  );
}

/** What goes with the message: the selected text, the mentioned tabs, the granted folder and the attachments. */
export function Chips({ draft, folder: { handle, revoke } }: { draft: Draft; folder: GrantedFolder }): ReactNode {
  const { selection, mentions, setMentions, files, setFiles } = draft;
  if (!selection && !handle && mentions.length + files.length === 0) return null;
  return (
    <ul className="chips" aria-label={t('messageContext')}>
      {selection && (
        <Chip icon={TextQuote} name={selection.slice(0, 100)} onRemove={() => update({ selection: undefined })} />
      )}
      {mentions.map((tab, at) => (
        <Chip key={tab.id} icon={AtSign} name={tab.title} onRemove={() => setMentions(mentions.toSpliced(at, 1))} />
      ))}
      {handle && (
        <Chip icon={FolderOpen} name={handle.name} onRemove={revoke}>
          <Button className="clipped" onPress={() => void handle.requestPermission().catch(report)}>
            {handle.name}
          </Button>
        </Chip>
      )}
      {files.map((file, at) => (
        <Chip
          key={file.name}
          icon={Paperclip}
          file={file}
          name={file.name}
          onRemove={() => setFiles(files.toSpliced(at, 1))}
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
      <IconButton
        icon={X}
        label={t('cancelEdit')}
        onPress={() => {
          update({ editing: undefined });
          focusBox();
        }}
      />
    </div>
  );
}
