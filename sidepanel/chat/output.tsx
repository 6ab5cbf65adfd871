import type { ReactNode } from 'react';
import { cellText, type Row, tableOf } from '../../shared/sheets/table.ts';
import { t } from '../i18n.ts';
import { Excerpt } from '../ui/excerpt.tsx';
import { SheetExport, SheetTable } from '../ui/sheet.tsx';
import { Values } from '../ui/values.tsx';

const isRow = (value: unknown): value is Row => value?.constructor === Object;
const isRows = (value: unknown): value is Row[] => Array.isArray(value) && value.length > 0 && value.every(isRow);

/** What a workflow's END gave: rows as a table, fields as a list, and text as it is. */
export function Output({ value }: { value: unknown }): ReactNode {
  if (typeof value !== 'object') return <p className="output">{cellText(value)}</p>;
  if (!isRow(value) && !isRows(value)) return <Excerpt label={t('result')} value={value} />;
  const fields = Object.entries(isRow(value) ? value : { [t('result')]: value });
  const plain = fields.flatMap(([label, field]) => (isRows(field) ? [] : { label, value: cellText(field) }));
  return (
    <div className="stack output">
      {plain.length > 0 && <Values values={plain} />}
      {fields.map(([name, field]) => isRows(field) && <Rows key={name} name={name} rows={field} />)}
    </div>
  );
}

function Rows({ name, rows }: { name: string; rows: Row[] }): ReactNode {
  const table = tableOf(rows);
  return (
    <>
      <small>{`${name} · ${t('rowCount', String(rows.length))}`}</small>
      <SheetTable label={name} table={table} />
      <SheetExport name={name} read={() => table} />
    </>
  );
}
