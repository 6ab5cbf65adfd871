// The one place that reads the spreadsheets that people bring. Every cell comes out as text.
import Papa from 'papaparse';
import readExcelFile from 'read-excel-file/universal';
import type { z } from 'zod';
import { messageOf, ValidationError } from '../errors.ts';
import { foldName, namesOfInputs } from './columns.ts';
import { showCells } from './shown-cells.ts';
import type { Table } from './table.ts';

const MAX_SHEET_BYTES = 50 * 2 ** 20;
const DELIMITERS = [',', ';', '\t', '|'];
/** A title or notes may stand above the header, within this many lines. */
const HEADER_LINES = 50;

const TOTAL = /^(?:(?:grand |sub)?totals?|sum|合计|总计):?$/i;
const UNIT = /^(?:[\p{Sc}%]|\(.{1,12}\)|\[.{1,12}\])$/u;

type Inputs = z.core.JSONSchema.JSONSchema | undefined;
export type Sheet = Table & { lines: number[] };

const isFilled = (cell: string): boolean => cell.trim() !== '';

/** The header is the line that names the most inputs or, failing that, the first of the widest. */
function findHeader(grid: string[][], inputs: Inputs): { at: number; score: number } {
  const wanted = [...namesOfInputs(inputs).values()];
  const scores = grid.slice(0, HEADER_LINES).map((line) => {
    const names = line.map(foldName);
    const matches = wanted.filter((aliases) => aliases.some((alias) => names.includes(alias))).length;
    return matches * 10_000 + line.filter(isFilled).length;
  });
  const score = Math.max(0, ...scores);
  return { at: scores.indexOf(score), score };
}

function best<Option>(options: Option[], scoreOf: (option: Option) => number): Option | undefined {
  const scores = options.map(scoreOf);
  return options[scores.indexOf(Math.max(...scores))];
}

function repeatedName(header: string[]): string | undefined {
  const seen = new Set<string>();
  for (const name of header.filter(Boolean)) {
    if (seen.has(name.toLowerCase())) return name;
    seen.add(name.toLowerCase());
  }
  return undefined;
}

function sheetOf(grid: string[][], inputs: Inputs): Sheet {
  const { at, score } = findHeader(grid, inputs);
  if (score === 0) throw new ValidationError('It is empty.');
  const header = (grid[at] ?? []).map((name) => name.trim());
  const twice = repeatedName(header);
  if (twice) throw new ValidationError(`Row ${at + 1}: two columns are called "${twice}". Rename one.`);
  const isHeaderAgain = (line: string[]): boolean =>
    header.length > 1 && header.every((name, index) => name === (line[index] ?? '').trim());
  const lines = grid.flatMap((line, index) =>
    index > at && line.some(isFilled) && !isHeaderAgain(line) ? index + 1 : [],
  );
  const body = lines.map((number) => grid[number - 1] ?? []);
  const names = header.map(
    (name, index) => name || (body.some((line) => isFilled(line[index] ?? '')) ? `Column ${index + 1}` : ''),
  );
  const rows = body.map((line, index) => {
    const stray = line.slice(header.length).find(isFilled);
    if (stray)
      throw new ValidationError(
        `Row ${lines[index]} has more cells than the header ("${stray}"). Is a separator not quoted?`,
      );
    if (
      line.length < names.findLastIndex(Boolean) + 1 &&
      line.filter(isFilled).length === 1 &&
      header.filter(Boolean).length > 1
    ) {
      throw new ValidationError(`Row ${lines[index]} holds only "${line.find(isFilled)}". If it is a note, delete it.`);
    }
    const filled = line.filter(isFilled).map((cell) => cell.trim());
    const isTotal = index > 0 && index === body.length - 1 && TOTAL.test(filled[0] ?? '');
    if (isTotal || (index === 0 && body.length > 1 && filled.every((cell) => UNIT.test(cell)))) {
      throw new ValidationError(
        `Row ${lines[index]} ("${filled[0]}") looks like ${isTotal ? 'a total' : 'units'}, not a row to run. Delete it.`,
      );
    }
    return Object.fromEntries(names.flatMap((name, column) => (name ? [[name, (line[column] ?? '').trim()]] : [])));
  });
  return { columns: names.filter(Boolean), rows, lines };
}

/** CSV with any usual separator, or cells pasted from a spreadsheet. */
export function readCells(given: string, inputs: Inputs): Sheet {
  const text = given.replace(/\r\n?/g, '\n');
  const gridOf = (delimiter?: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse(text, { delimiter, preview, newline: '\n' });
  const { data, errors } = gridOf(
    best(DELIMITERS, (delimiter) => findHeader(gridOf(delimiter, HEADER_LINES).data, inputs).score),
  );
  const broken = errors.find(({ type }) => type === 'Quotes');
  if (broken) throw new ValidationError(`Row ${(broken.row ?? 0) + 1}: ${broken.message}.`);
  return sheetOf(data, inputs);
}

function textOfCell(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  // Excel counts days from 1899, so a time of day alone falls in that year.
  const iso = new Date(Math.round(cell.getTime() / 1000) * 1000)
    .toISOString()
    .replace(/(?:T00:00)?(?::00)?\.000Z$/, '');
  return iso.startsWith('1899') ? iso.slice(11) || '00:00' : iso;
}

async function gridsOf(bytes: Uint8Array<ArrayBuffer>): Promise<{ name: string; grid: string[][] }[]> {
  // Excel keeps 15 digits, and writes binary noise after them.
  const parseNumber = (digits: string): string =>
    /^-?\d+$/.test(digits) ? digits : String(Number(Number(digits).toPrecision(15)));
  const sheets = await readExcelFile(new Blob([bytes]), { parseNumber }).catch((error: unknown) => {
    throw new ValidationError(
      `It is not an .xlsx workbook that can be read (${messageOf(error)}). Save it as .xlsx or as CSV UTF-8.`,
    );
  });
  return sheets.map(({ sheet, data }) => ({ name: sheet, grid: data.map((line) => line.map(textOfCell)) }));
}

/** Every sheet as it stands, with its titles, notes and totals, for reading rather than for running. */
export async function workbookText(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const texts = (await gridsOf(bytes)).map(({ name, grid }, index) => {
    showCells(bytes, index, grid);
    return `Sheet ${JSON.stringify(name)}\n${Papa.unparse(grid, { newline: '\n' })}`;
  });
  return texts.join('\n\n');
}

async function readWorkbook(bytes: Uint8Array<ArrayBuffer>, inputs: Inputs): Promise<Sheet> {
  const grids = (await gridsOf(bytes)).map(({ grid }) => grid);
  const grid = best(grids, (other) => findHeader(other, inputs).score) ?? [];
  showCells(bytes, grids.indexOf(grid), grid);
  return sheetOf(grid, inputs);
}

function decode(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  // The decoder puts the first of these for what it cannot read. UTF-16 is full of the second.
  const at = text.search(/[\uFFFD\0]/);
  if (at < 0) return text;
  throw new ValidationError(
    `Line ${text.slice(0, at).split(/\r\n?|\n/).length} is not UTF-8 text. Excel's plain "CSV" and "Unicode Text" use other encodings, such as Windows-1252, GBK and UTF-16. Save it as "CSV UTF-8" or as .xlsx.`,
  );
}

export async function readSheet(name: string, bytes: Uint8Array<ArrayBuffer>, inputs: Inputs): Promise<Sheet> {
  try {
    if (bytes.length > MAX_SHEET_BYTES) throw new ValidationError(`It is over ${MAX_SHEET_BYTES / 2 ** 20} MB.`);
    return /\.xls[xm]?$/i.test(name) ? await readWorkbook(bytes, inputs) : readCells(decode(bytes), inputs);
  } catch (error) {
    throw new ValidationError(`${name}: ${messageOf(error)}`);
  }
}
