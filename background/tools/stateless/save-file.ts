import { z } from 'zod';
import { tableOf } from '../../../shared/sheets/table.ts';
import { formatOf, writeSheet } from '../../../shared/sheets/write.ts';
import { defineTool } from '../tool.ts';
import { Rows } from './query-rows.ts';

export const FileName = z
  .string()
  .regex(/^(?!\.)[^\p{Cc}/\\:*?"<>|]{1,200}$/u, 'Give a plain file name, with no folder');

export const saveFile = defineTool({
  name: 'save_file',
  description: 'Save text as a file for the user, or rows as a .csv, .xlsx or .json file.',
  kind: 'stateless',
  effect: 'idempotent',
  onDemand: true,
  schema: z
    .strictObject({ name: FileName, text: z.string().optional(), rows: Rows.optional() })
    .refine(({ text, rows }) => (text === undefined) !== (rows === undefined), 'Give either text or rows')
    .refine(
      ({ name, rows }) => rows || !/\.(?:csv|tsv|xlsx?)$/i.test(name),
      'Give a spreadsheet as rows, so that no cell becomes a formula',
    ),
  async handler({ name, text = '', rows }) {
    const blob = rows ? await writeSheet(tableOf(rows), formatOf(name)) : new Blob([text], { type: 'text/plain' });
    return { text: `Saved ${name} (${blob.size} bytes).`, file: new File([blob], name, { type: blob.type }) };
  },
});
