import { FileSpreadsheet } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, DropZone, FileTrigger, isFileDropItem, Text } from 'react-aria-components';
import { messageOf } from '../../shared/errors.ts';
import { readCells, readSheet, type Sheet } from '../../shared/sheets/read.ts';
import { t } from '../i18n.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Field } from '../ui/field.tsx';
import { Notice } from '../ui/notice.tsx';
import type { Schema } from '../ui/schema-form.tsx';

export interface NamedSheet {
  name: string;
  sheet: Sheet;
}

export function SheetPicker({ inputs, onPick }: { inputs?: Schema; onPick(picked: NamedSheet): void }): ReactNode {
  const [cells, setCells] = useState('');
  const [problem, setProblem] = useState<string>();

  async function read([file, another]: File[]): Promise<void> {
    if (!file || another) return setProblem(t('oneFile'));
    try {
      onPick({ name: file.name, sheet: await readSheet(file.name, new Uint8Array(await file.arrayBuffer()), inputs) });
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <>
      <DropZone
        className="drop-zone"
        onDrop={({ items }) => Promise.all(items.filter(isFileDropItem).map((item) => item.getFile())).then(read)}
      >
        <Text slot="label" className="soft">
          {t('dropSheet')}
        </Text>
        <FileTrigger
          acceptedFileTypes={['.csv', '.tsv', '.txt', '.xlsx']}
          onSelect={(files) => files?.[0] && read([...files])}
        >
          <Button className="button primary">
            <FileSpreadsheet />
            {t('chooseFile')}
          </Button>
        </FileTrigger>
      </DropZone>
      {problem && <Notice tone="bad" text={problem} />}
      <ActionForm
        label={t('useCells')}
        values={[cells]}
        onSubmit={async () => onPick({ name: t('pastedCells'), sheet: readCells(cells, inputs) })}
      >
        <Field
          label={t('pasteCells')}
          hint={t('pasteCellsHint')}
          lines="code"
          value={cells}
          onChange={setCells}
          isRequired
        />
      </ActionForm>
    </>
  );
}
