import { Download, LoaderCircle, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, FileTrigger } from 'react-aria-components';
import { t } from '../i18n.ts';
import { exportBackup, importBackup } from '../state/backup.ts';
import { report, update } from '../state/store.ts';
import { refreshSettings } from '../state/sync.ts';
import { worker } from '../state/worker.ts';
import { DeleteButton } from '../ui/delete-button.tsx';
import { download } from '../ui/download.ts';
import { Section } from '../ui/section.tsx';

const save = async (): Promise<void> => download('errand-backup.jsonl', await exportBackup());

async function restore(file?: File): Promise<void> {
  if (!file) return;
  await importBackup(file);
  await refreshSettings();
  update({ trouble: { text: t('imported'), isNews: true }, screen: 'chat' });
}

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
    <Section title={t('storedData')} hint={t('storedDataHint')}>
      <div className="actions" aria-busy={isBusy}>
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
        <DeleteButton onDelete={() => worker.deleteAllData().then(() => location.reload())} />
        {isBusy && <LoaderCircle className="spinning" />}
      </div>
    </Section>
  );
}
