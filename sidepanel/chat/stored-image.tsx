import { type ReactNode, useEffect, useState } from 'react';
import type { FileRef } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { worker } from '../state/worker.ts';

export function StoredImage({ file, alt }: { file: FileRef; alt: string }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    worker.readFile({ fileId: file.id }).then(setUrl, report);
  }, [file.id]);
  if (!url) return <div className="stored-image loading" />;
  return (
    <a className="stored-image" href={url} download={file.name} title={t('saveImage', file.name)}>
      <img src={url} alt={alt} />
    </a>
  );
}
