import { z } from 'zod';
import { ValidationError } from '../../../shared/errors.ts';
import { cellText, MAX_ROWS, type Row, tableOf } from '../../../shared/sheets/table.ts';
import { tidy } from './calculate.ts';
import { defineFunction } from './function-registry.ts';

export const Rows = z.array(z.record(z.string(), z.unknown())).max(MAX_ROWS);

export const Query = z.strictObject({
  where: z
    .array(
      z.strictObject({
        column: z.string(),
        op: z.enum(['=', '!=', '<', '<=', '>', '>=', 'contains']),
        value: z.string(),
      }),
    )
    .optional(),
  groupBy: z.string().optional(),
  sum: z.array(z.string()).optional(),
  sortBy: z.string().optional(),
  descending: z.boolean().optional(),
  select: z.array(z.string()).optional(),
  limit: z.int().positive().optional(),
});
type Query = z.infer<typeof Query>;

/** Reads 12, "-3.5" and "$1,299.00". "1.299,00" is no number here, and "1,299" could be either of two, so it is none. */
function numberIn(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  const digits = cellText(value).replace(/[\p{Sc}\s]/gu, '');
  const isClear = /^[+-]?(?:\d+(?:\.\d+)?|\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,})$/.test(digits);
  const isDollars = /^-?[$£¥]\s*\d{1,3},\d{3}$/.test(cellText(value).trim());
  return isClear || isDollars ? Number(digits.replaceAll(',', '')) : undefined;
}

function requireNumber(row: Row, column: string): number {
  const number = numberIn(row[column]);
  if (number !== undefined) return number;
  throw new ValidationError(
    `"${cellText(row[column])}" in ${column} is not plainly a number. Convert that column first.`,
  );
}

const isEmpty = (value: unknown): boolean => cellText(value).trim() === '';
const compareText = new Intl.Collator(undefined, { numeric: true, sensitivity: 'accent' }).compare;

function holds(row: Row, { column, op, value }: NonNullable<Query['where']>[number]): boolean {
  const text = cellText(row[column]);
  const wanted = numberIn(value);
  if (op === 'contains') return text.toLowerCase().includes(value.toLowerCase());
  if (op === '=' || op === '!=') {
    // An id with leading zeros is text.
    const asNumbers = wanted !== undefined && ![text, value].some((side) => /^0\d/.test(side));
    return (asNumbers ? numberIn(text) === wanted : text.toLowerCase() === value.toLowerCase()) === (op === '=');
  }
  if (isEmpty(text)) return false;
  const order = wanted === undefined ? compareText(text, value) : requireNumber(row, column) - wanted;
  return (op.startsWith('<') ? order < 0 : order > 0) || (op.endsWith('=') && order === 0);
}

function summarize(rows: Row[], { groupBy, sum = [] }: Query): Row[] {
  const groups = groupBy === undefined ? [rows] : [...Map.groupBy(rows, (row) => cellText(row[groupBy])).values()];
  const total = (group: Row[], column: string): number =>
    tidy(group.reduce((so, row) => (isEmpty(row[column]) ? so : tidy(so + requireNumber(row, column))), 0));
  return groups.map((group) => ({
    ...(groupBy !== undefined && { [groupBy]: group[0]?.[groupBy] }),
    count: group.length,
    ...Object.fromEntries(sum.map((column) => [column, total(group, column)])),
  }));
}

function sorted(rows: Row[], column: string, descending = false): Row[] {
  const [filled, empty] = [rows.filter((row) => !isEmpty(row[column])), rows.filter((row) => isEmpty(row[column]))];
  const numbers = new Map(filled.map((row) => [row, numberIn(row[column])]));
  const isNumeric = [...numbers.values()].every((number) => number !== undefined);
  const compare = (a: Row, b: Row): number =>
    isNumeric ? Number(numbers.get(a)) - Number(numbers.get(b)) : compareText(cellText(a[column]), cellText(b[column]));
  return [...filled.sort((a, b) => (descending ? compare(b, a) : compare(a, b))), ...empty];
}

/** Filters, then groups and sums, then sorts, then picks. */
export function queryRows(all: Row[], query: Query): Row[] {
  const { where = [], groupBy, sum, sortBy, descending, select, limit } = query;
  const { columns } = tableOf(all);
  const named = [...where.map(({ column }) => column), groupBy ?? [], sum ?? [], sortBy ?? [], select ?? []].flat();
  const isSummary = groupBy !== undefined || sum !== undefined;
  const unknown = named.find((column) => !columns.includes(column) && !(isSummary && column === 'count'));
  if (unknown !== undefined && all.length > 0)
    throw new ValidationError(`There is no column "${unknown}". There are: ${columns.join(', ')}.`);
  let rows = all.filter((row) => where.every((condition) => holds(row, condition)));
  if (isSummary) rows = summarize(rows, query);
  if (sortBy !== undefined) rows = sorted(rows, sortBy, descending);
  return rows
    .slice(0, limit)
    .map((row) => (select ? Object.fromEntries(select.map((column) => [column, row[column]])) : row));
}

export const queryRowsFunction = defineFunction({
  name: 'query_rows',
  description: 'Filter, group, sum, sort and pick from a list of rows.',
  schema: Query.extend({ rows: Rows }),
  run: ({ rows, ...query }) => queryRows(rows, query),
});
