import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { grantedFolder } from '../../shared/granted-folder.ts';
import { t } from '../i18n.ts';
import { pickFolder } from '../state/folder.ts';
import { useLoaded } from '../state/loaded.ts';
import { Section } from '../ui/section.tsx';

/** Where the files come from that a column names. It is the same folder that tasks in chat may read. */
export function UploadFolder(): ReactNode {
  const [folder, setFolder] = useLoaded(grantedFolder, []);
  return (
    <Section title={t('uploadFolder')}>
      <div className="actions">
        <Button className="button" onPress={() => pickFolder(setFolder)}>
          <FolderOpen />
          {folder?.name ?? t('grantFolder')}
        </Button>
      </div>
    </Section>
  );
}
