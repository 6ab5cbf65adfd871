import Papa from 'papaparse';
import writeExcelFile from 'write-excel-file/universal';
import { ValidationError } from '../errors.ts';
import { cellText, SHEET_FORMATS, type SheetFormat, type Table } from './table.ts';

/** What a spreadsheet would run as a formula. A signed amount is not one, nor is a lone dash. A phone number would lose its plus. */
const FORMULA = /^(?!-(?:[$€£¥]?\d+(?:[.,]\d+)*%?)?$|\+\d+(?:[.,]\d+)?%$)[\s]*[=+\-@]|^[\t\r]/;
const XLSX_CELL_LIMIT = 32_767;

export function formatOf(fileName: string): SheetFormat {
  const format = SHEET_FORMATS.find((extension) => fileName.toLowerCase().endsWith(`.${extension}`));
  if (!format) throw new ValidationError(`"${fileName}" must end in .csv, .xlsx or .json.`);
  return format;
}

function xlsxCell(value: unknown): { type: StringConstructor; value: string } | number | boolean {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  const text = cellText(value);
  if (text.length > XLSX_CELL_LIMIT)
    throw new ValidationError(`A cell is over Excel's ${XLSX_CELL_LIMIT} characters. Use CSV or JSON.`);
  return { type: String, value: text };
}

/** Text stays text in each format: no cell becomes a formula. */
export async function writeSheet({ columns, rows }: Table, format: SheetFormat): Promise<Blob> {
  if (format === 'json') return new Blob([JSON.stringify(rows, null, 2)], { type: 'application/json' });
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  if (format === 'xlsx') return writeExcelFile(lines.map((line) => line.map(xlsxCell))).toBlob();
  return writeCsv(lines);
}

export function writeCsv(lines: unknown[][]): Blob {
  const csv = Papa.unparse(
    lines.map((line) => line.map(cellText)),
    { escapeFormulae: FORMULA },
  );
  // Excel reads UTF-8 only after this mark.
  return new Blob([`\ufeff${csv}\r\n`], { type: 'text/csv' });
}
