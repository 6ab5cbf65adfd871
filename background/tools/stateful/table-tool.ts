import { z } from 'zod';
import { ValidationError } from '../../../shared/errors.ts';
import { tableOf } from '../../../shared/sheets/table.ts';
import { formatOf, writeSheet } from '../../../shared/sheets/write.ts';
import { estimateTokens } from '../../../shared/tokens.ts';
import { Secrets } from '../secrets.ts';
import { Query, queryRows, Rows } from '../stateless/query-rows.ts';
import { FileName } from '../stateless/save-file.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { InstancePool } from './instance-pool.ts';
import { ownerOf, TABLES } from './tables.ts';

export function tableTool(pool: InstancePool): Tool {
  return defineTool({
    name: 'table',
    description:
      'Collect rows in a table that the user sees and can download. read takes a query (filter, group, sum, sort); export saves it as a .csv, .xlsx or .json file.',
    kind: 'stateful',
    effect: 'write',
    onDemand: true,
    dispatches: true,
    schema: z.strictObject({
      action: z.enum(['add', 'read', 'export', 'clear']),
      name: z.string().min(1).max(100).default('table'),
      rows: Rows.optional(),
      query: Query.optional(),
      file: FileName.optional(),
    }),
    handler: ({ action, name, rows: added, query = {}, file }, context) =>
      pool.use(TABLES, ownerOf(context), async (tables) => {
        if (action === 'clear') return tables.clear(name).then(() => ({ text: `Cleared "${name}".` }));
        if (action === 'add') {
          if (!added) throw new ValidationError('Give the rows to add.');
          // Nothing leaves the browser, so even a read-only run may do this.
          await context.dispatch({ access: 'read', action: `Add rows to "${name}"` });
          const count = await tables.add(name, (await Secrets.of(context.run)).redact(added));
          return { text: `Added ${added.length}; "${name}" has ${count} rows.`, data: { name, count } };
        }
        const rows = queryRows(tables.rowsOf(name), query);
        if (action === 'export') {
          const fileName = file ?? 'table.csv';
          const blob = await writeSheet(tableOf(rows), formatOf(fileName));
          return {
            text: `Saved ${rows.length} rows as ${fileName}.`,
            file: new File([blob], fileName, { type: blob.type }),
          };
        }
        const lines: string[] = [];
        for (let room = context.run.budget.pageTokens; lines.length < rows.length && room > 0;) {
          lines.push(JSON.stringify(rows[lines.length]));
          room -= estimateTokens(lines.at(-1) ?? '');
        }
        const rest = rows.length > lines.length ? `, of which the first ${lines.length} (use a query for others)` : '';
        return { text: [`${rows.length} rows${rest}:`, ...lines].join('\n'), data: rows };
      }),
  });
}
