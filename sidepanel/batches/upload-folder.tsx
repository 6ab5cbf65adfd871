import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { grantedFolder, grantFolder } from '../../shared/granted-folder.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { report } from '../state/store.ts';
import { Section } from '../ui/section.tsx';

declare const showDirectoryPicker: () => Promise<NonNullable<Awaited<ReturnType<typeof grantedFolder>>>>;

/** Where the files come from that a column names. It is the same folder that tasks in chat may read. */
export function UploadFolder(): ReactNode {
  const [folder, setFolder] = useLoaded(grantedFolder, []);
  const pick = (): Promise<void> =>
    showDirectoryPicker()
      .then((handle) => grantFolder(handle).then(() => setFolder(handle)))
      .catch((error: Error) => (error.name === 'AbortError' ? undefined : report(error)));
  return (
    <Section title={t('uploadFolder')}>
      <div className="actions">
        <Button className="button" onPress={pick}>
          <FolderOpen />
          {folder?.name ?? t('grantFolder')}
        </Button>
      </div>
    </Section>
  );
}
