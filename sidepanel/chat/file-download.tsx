import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { FileRef } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { download } from '../ui/download.ts';

export function FileDownload({ file: { id, name, mediaType } }: { file: FileRef }): ReactNode {
  async function save(): Promise<void> {
    const url = await worker.readFile({ fileId: id });
    download(name, new Blob([Uint8Array.fromBase64(url.slice(url.lastIndexOf(',') + 1))], { type: mediaType }));
  }
  return (
    <Button className="button file-download" aria-label={t('saveImage', name)} onPress={() => save().catch(report)}>
      <Download />
      <span className="clipped">{name}</span>
    </Button>
  );
}
