// Turns a table into inputs, and refuses it if any row is bad, before any row runs.
import { distance } from 'fastest-levenshtein';
import type { z } from 'zod';
import type { BatchPlan, BatchRow } from '../../../shared/batches.ts';
import { messageOf, ValidationError } from '../../../shared/errors.ts';
import { foldName, matchColumns } from '../../../shared/sheets/columns.ts';
import { cellText } from '../../../shared/sheets/table.ts';
import type { Workflow } from '../../../shared/workflow.ts';
import { checkInput } from '../../workflow/workflow-validator.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const SHOWN_PROBLEMS = 5;
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const TRUTHS: [RegExp, boolean][] = [
  [/^(?:true|yes|y|1|x|是)$/i, true],
  [/^(?:false|no|n|0|否|)$/i, false],
];

function valueOfCell(text: string, column: string, { type, format, default: example }: Schema): unknown {
  const refuse = (advice: string): never => {
    throw new ValidationError(`${column} is "${text}"; ${advice}`);
  };
  const isNumber = type === 'number' || type === 'integer';
  const [, digits = '', exponent] = /^\d(?:[.,](\d+))?E\+(\d\d)$/.exec(text) ?? [];
  if (exponent && !(isNumber && Number(exponent) <= digits.length))
    refuse('the spreadsheet has dropped digits. Format that column as text');
  if (/^#(?:N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)$/.test(text))
    refuse('that is an error of the spreadsheet');
  if (type === 'boolean') return TRUTHS.find(([words]) => words.test(text))?.[1] ?? refuse('write true or false');
  // 01/02/2024 is another day in another country, and a spreadsheet writes dates in the way of its own.
  if ((format === 'date' || ISO_DATE.test(String(example))) && /\d/.test(text) && !ISO_DATE.test(text))
    refuse('write a date as YYYY-MM-DD, or use an .xlsx file with real dates');
  if (!isNumber) return text;
  if (!text) throw new ValidationError(`${column} is empty, and must be a number`);
  return /^[+-]?\d+(?:\.\d+)?(?:E[+-]\d+)?$/.test(text)
    ? Number(text)
    : refuse('write a number with a decimal point and no separators');
}

/** An input with no column runs on its default, so a column that was surely meant for it must not go unused. */
function checkMapping(
  mapping: Record<string, string>,
  { table, input, mapping: chosen }: BatchPlan,
  { inputs, learned }: Workflow,
): void {
  const used = Object.values(mapping);
  const missing = used.find((column) => !table.columns.includes(column));
  if (missing) throw new ValidationError(`There is no column "${missing}".`);
  const declared = Object.keys(inputs?.properties ?? {});
  if (used.length === 0) {
    throw new ValidationError(
      `No column is named for an input. The columns are: ${table.columns.join(', ')}. The inputs are: ${declared.join(', ')}.`,
    );
  }
  // A mapping that the user made means what it says.
  for (const name of declared.filter((other) => !(chosen || other in mapping || other in input))) {
    const isAlike = ([a = '', b = '']: string[]): boolean =>
      a.includes(b) || b.includes(a) || distance(a, b) <= Math.min(2, a.length / 3);
    const spare = table.columns.filter((column) => !used.includes(column) && foldName(column));
    // A learnt default is the demonstration's own record, so any spare column may be meant for it.
    const alike = spare.find((column) => isAlike([name, column].map(foldName))) ?? (learned && spare[0]);
    if (alike)
      throw new ValidationError(
        `The input "${name}" has no column. Rename "${alike}" if it is meant, or give the input a value.`,
      );
  }
}

export function memoryKeyOf(
  workflow: Workflow,
  rememberBy: string | undefined,
  input: Record<string, unknown>,
): [string, string] | undefined {
  return rememberBy
    ? [`batch ${workflow.id ?? workflow.name} ${rememberBy}`, cellText(input[rememberBy]).trim().toLowerCase()]
    : undefined;
}

export function refuseRows(problems: string[]): void {
  const more = problems.length > SHOWN_PROBLEMS ? ` And ${problems.length - SHOWN_PROBLEMS} more rows.` : '';
  if (problems.length > 0)
    throw new ValidationError(`${problems.slice(0, SHOWN_PROBLEMS).join(' ')}${more} Nothing was run.`);
}

export function planRows(workflow: Workflow, plan: BatchPlan): BatchRow[] {
  const { table, rememberBy } = plan;
  const { properties = {}, required = [] } = workflow.inputs ?? {};
  const mapping = plan.mapping ?? matchColumns(table.columns, workflow.inputs);
  checkMapping(mapping, plan, workflow);
  if (rememberBy && !(rememberBy in mapping))
    throw new ValidationError(`Rows are remembered by "${rememberBy}", which has no column.`);
  const keys = new Map<string, number>();
  const problems: string[] = [];

  const rows = table.rows.flatMap((cells, index): BatchRow[] => {
    const line = table.lines?.[index] ?? index + 1;
    try {
      // An empty cell stays empty. The default is as a rule the value of the demonstration, and must not stand in.
      const given = Object.entries(mapping).map(([name, column]) => {
        const text = cellText(cells[column]);
        const isNeeded = required.includes(name) || name === rememberBy || Object(properties[name]).minLength > 0;
        if (!text && isNeeded) throw new ValidationError(`${column} is empty`);
        return [name, valueOfCell(text, column, Object(properties[name]))];
      });
      const input = checkInput(workflow, { ...plan.input, ...Object.fromEntries(given) });
      const key = memoryKeyOf(workflow, rememberBy, input)?.[1];
      if (key && keys.has(key)) throw new ValidationError(`it has the same ${rememberBy} as row ${keys.get(key)}`);
      if (key) keys.set(key, line);
      return [{ index, cells, input, status: 'pending' }];
    } catch (error) {
      problems.push(`Row ${line}: ${messageOf(error).replace(/^input: |\.$/g, '')}.`);
      return [];
    }
  });
  refuseRows(problems);
  return rows;
}

/** Gives each row the state of an earlier row with the same input, so that a corrected file goes on where the old one was. */
export function carryOver(rows: BatchRow[], earlier: BatchRow[]): BatchRow[] {
  // A workflow may have gained or lost an input since, and its rows are still the same ones.
  const names = Object.keys(rows[0]?.input ?? {}).filter((name) => earlier[0] && name in earlier[0].input);
  const keyOf = ({ input, cells }: BatchRow): string =>
    JSON.stringify(names.length > 0 ? names.map((name) => input[name]) : cells);
  const byInput = Map.groupBy(earlier.toReversed(), keyOf);
  return rows.map((row) => {
    const before = byInput.get(keyOf(row))?.pop();
    return before && before.status !== 'failed' ? { ...before, index: row.index, cells: row.cells } : row;
  });
}
