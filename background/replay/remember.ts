import { z } from 'zod';
import { ValidationError } from '../../shared/errors.ts';
import { cellText, type Row } from '../../shared/sheets/table.ts';
import { memorize, recallTable } from '../storage/memory.ts';
import { outputOf } from '../tools/results.ts';
import { Rows } from '../tools/stateless/query-rows.ts';
import { defineTool } from '../tools/tool.ts';

const isSame = (a: Row, b: Row): boolean =>
  Object.keys({ ...a, ...b }).every((column) => cellText(a[column]) === cellText(b[column]));

function byKey(rows: Row[], column: string): Map<string, Row> {
  const keyed = new Map<string, Row>();
  for (const [index, row] of rows.entries()) {
    const key = cellText(row[column]);
    const twin = keyed.get(key);
    if (!key) throw new ValidationError(`Row ${index + 1} has no "${column}", which is the key.`);
    if (twin && !isSame(twin, row))
      throw new ValidationError(`Two different rows have the ${column} "${key}". Choose another key.`);
    keyed.set(key, row);
  }
  return keyed;
}

/** Replaces what the table held, and says what is different. */
export async function remember(name: string, key: string, rows: Row[], isComplete: boolean): Promise<object> {
  const table = `rows ${name}`;
  const [before, now] = [await recallTable(table), byKey(rows, key)];
  const added = [...now].filter(([id]) => !before.has(id));
  const changed = [...now].filter(([id, row]) => !isSame(before.get(id) ?? row, row));
  // Finding nothing is more often a broken page than an empty list.
  const complete = isComplete && rows.length > 0;
  const removed = complete ? [...before].filter(([id]) => !now.has(id)) : [];
  await memorize(table, [...added, ...changed, ...removed.map(([id]): [string, undefined] => [id, undefined])]);
  return {
    added: added.map(([, row]) => row),
    changed: changed.map(([id, after]) => ({ before: before.get(id), after })),
    removed: removed.map(([, row]) => row),
    complete,
  };
}

/** What it keeps came from a site, and a later task may not be granted that site, so only workflows get it. */
export const rememberTool = defineTool({
  name: 'remember',
  description:
    'In a workflow: keep rows across runs, keyed by a column, and get those that were added, changed or removed since the last run.',
  kind: 'stateful',
  effect: 'write',
  onDemand: true,
  dispatches: true,
  schema: z.strictObject({
    table: z.string().min(1),
    key: z.string().min(1),
    rows: Rows,
    complete: z
      .boolean()
      .default(false)
      .describe('Whether these are all the rows. Only then do missing ones count as removed.'),
  }),
  async handler({ table, key, rows, complete }, { dispatch, threadId }) {
    if (!threadId) throw new ValidationError('remember works only as a step of a workflow.');
    await dispatch({ access: 'read', action: `Remember "${table}"` });
    return outputOf(await remember(table, key, rows, complete));
  },
});
