import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { cellText, SHEET_FORMATS, type SheetFormat, type Table } from '../../shared/sheets/table.ts';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { DataTable } from './data-table.tsx';
import { download } from './download.ts';

export function SheetTable({ label, table: { columns, rows } }: { label: string; table: Table }): ReactNode {
  return (
    <DataTable
      label={label}
      columns={columns}
      rows={rows}
      cellsOf={(row) => columns.map((name) => cellText(row[name]))}
    />
  );
}

export function SheetExport({ name, read }: { name: string; read(): Table | Promise<Table> }): ReactNode {
  async function save(format: SheetFormat): Promise<void> {
    const { writeSheet } = await import('../../shared/sheets/write.ts');
    download(`${name}.${format}`, await writeSheet(await read(), format));
  }
  return (
    <div className="actions">
      {SHEET_FORMATS.map((format) => (
        <Button
          key={format}
          className="button"
          aria-label={t('exportAs', format.toUpperCase())}
          onPress={() => save(format).catch(report)}
        >
          <Download />
          {format.toUpperCase()}
        </Button>
      ))}
    </div>
  );
}
