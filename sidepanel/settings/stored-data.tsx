import { Download, LoaderCircle, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, FileTrigger } from 'react-aria-components';
import { t } from '../i18n.ts';
import { exportBackup, importBackup } from '../state/backup.ts';
import { report } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { DeleteButton } from '../ui/delete-button.tsx';
import { download } from '../ui/download.ts';

const save = async (): Promise<void> => download('errand-backup.jsonl', await exportBackup());
const restart = (): void => location.reload();
const restore = async (file?: File): Promise<void> => file && importBackup(file).then(restart);

export function StoredData(): ReactNode {
  const [isBusy, setBusy] = useState(false);
  function run(work: () => Promise<void>): void {
    if (isBusy) return;
    setBusy(true);
    work()
      .catch(report)
      .finally(() => setBusy(false));
  }
  return (
    <section aria-busy={isBusy} aria-label={t('storedData')}>
      <h2>{t('storedData')}</h2>
      <small>{t('storedDataHint')}</small>
      <div className="actions">
        <Button className="button" onPress={() => run(save)}>
          <Download />
          {t('export')}
        </Button>
        <FileTrigger onSelect={(files) => run(() => restore(files?.[0]))}>
          <Button className="button">
            <Upload />
            {t('import')}
          </Button>
        </FileTrigger>
        <DeleteButton onDelete={() => worker.deleteAllData().then(restart)} />
        {isBusy && <LoaderCircle className="spinning" />}
      </div>
    </section>
  );
}
