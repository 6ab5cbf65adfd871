import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, FileTrigger } from 'react-aria-components';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import { t } from '../i18n.ts';
import { report, update } from '../state/store.ts';
import { parseJson } from './json.ts';

const MAX_MEGABYTES = 20;

/** Reads a JSON file that the user picks. */
export function ImportButton({ onImport }: { onImport(content: unknown): Promise<unknown> }): ReactNode {
  async function read(file: File): Promise<void> {
    update({ trouble: undefined });
    try {
      if (file.size > MAX_MEGABYTES * 2 ** 20) throw new ValidationError(t('fileTooLarge', String(MAX_MEGABYTES)));
      await onImport(parseJson(await file.text()));
    } catch (error) {
      report(`${file.name}: ${messageOf(error)}`);
    }
  }
  return (
    <FileTrigger acceptedFileTypes={['.json']} onSelect={(files) => files?.[0] && read(files[0])}>
      <Button className="button">
        <Upload />
        {t('import')}
      </Button>
    </FileTrigger>
  );
}
