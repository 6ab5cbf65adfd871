import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { type BatchRow, resultsOf } from '../shared/batches.ts';
import type { ClientApi } from '../shared/client-api.ts';
import { ValidationError } from '../shared/errors.ts';
import type { RunEvent } from '../shared/events.ts';
import { matchColumns } from '../shared/sheets/columns.ts';
import { readSheet } from '../shared/sheets/read.ts';
import { formatOf, writeSheet } from '../shared/sheets/write.ts';
import { checkWritable, isSameFile, readBytes, writeWhole } from './files.ts';
import type { AgentFlags } from './flags.ts';
import { perform, type Result } from './perform.ts';
import { progressOf } from './progress.ts';
import { say } from './terminal.ts';

export interface BatchFlags {
  rows?: string;
  parallel?: number;
  out?: string;
  resume?: true;
  restart?: true;
}

type Request = Omit<Parameters<ClientApi['runWorkflow']>[0], 'callId'>;
type RowResult = Parameters<typeof resultsOf>[1][number];

export function checkOut(out: string, inputs: (string | undefined)[]): void {
  formatOf(out);
  checkWritable(out);
  if (inputs.some((path) => path && isSameFile(path, out)))
    throw new ValidationError('--out must not be a file that this command reads.');
}

export async function writeResults(out: string, columns: string[], rows: RowResult[]): Promise<void> {
  const blob = await writeSheet(resultsOf(columns, rows), formatOf(out));
  writeWhole(out, new Uint8Array(await blob.arrayBuffer()));
}

/** The results are written however the batch ends, even if the browser dies. */
export async function performBatch(
  { input = {}, ...request }: Request,
  path: string,
  flags: AgentFlags & BatchFlags,
): Promise<Result> {
  const { name, id, inputs } = Object(request.file);
  const table = await readSheet(path, readBytes(path), inputs);
  const mapped = matchColumns(table.columns, inputs);
  const fixed = Object.keys(inputs?.properties ?? {}).filter(
    (field) => !(field in mapped || field in input) && 'default' in Object(inputs.properties[field]),
  );
  if (fixed.length > 0) say(`No column for ${fixed.join(', ')}: every row uses the default.`);
  // It is the same batch if the file was corrected in place, or moved unchanged.
  const keys = [resolve(path), table.rows].map((rows) =>
    createHash('sha256')
      .update(JSON.stringify([id ?? name, input, rows]))
      .digest('hex'),
  );
  const unfinished = flags.resume ? 'resume' : flags.restart && 'restart';

  const rows = table.rows.map((cells): RowResult => ({ cells, status: 'pending' }));
  let hasBegun = false;
  function describe(event: RunEvent): string | undefined {
    if (event.type === 'warning' || event.type === 'news') return progressOf(event);
    if (event.type !== 'row') return undefined;
    const { index, status, error }: BatchRow = event.row;
    rows[index] = event.row;
    hasBegun = true;
    return status === 'running' ? undefined : `Row ${table.lines[index]}: ${status}${error ? `. ${error}` : ''}`;
  }
  const plan = { table, input, parallel: flags.parallel };
  try {
    return await perform(
      'errand workflow',
      flags,
      (api, callId) => api.runBatch({ callId, ...request, plan, keys, unfinished }),
      describe,
    );
  } finally {
    if (flags.out && hasBegun) await writeResults(flags.out, table.columns, rows);
  }
}
