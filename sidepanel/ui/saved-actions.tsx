import { Download, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { DeleteButton } from './delete-button.tsx';
import { downloadJson } from './download.ts';

interface Props {
  /** The name of the exported file. */
  name: string;
  read(): Promise<unknown>;
  onEdit(): void;
  onDelete(): Promise<unknown>;
}

/** What can be done with a saved workflow or a made tool. */
export function SavedActions({ name, read, onEdit, onDelete }: Props): ReactNode {
  return (
    <div className="actions">
      <Button className="button" onPress={onEdit}>
        <Pencil />
        {t('edit')}
      </Button>
      <Button className="button" onPress={() => read().then((file) => downloadJson(name, file), report)}>
        <Download />
        {t('export')}
      </Button>
      <DeleteButton onDelete={onDelete} />
    </div>
  );
}
