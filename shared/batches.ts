import { z } from 'zod';
import type { FileRef } from './entries.ts';
import { object } from './fields.ts';
import { MAX_BATCH_ROWS, MAX_PARALLEL } from './limits.ts';
import type { Row, Table } from './sheets/table.ts';

export const BatchPlan = z.object({
  table: z.object({
    columns: z.array(z.string()),
    rows: z
      .array(object)
      .min(1, 'There are no rows')
      .max(MAX_BATCH_ROWS, `A batch takes at most ${MAX_BATCH_ROWS} rows`),
    /** Each row's number in the file, for messages. */
    lines: z.array(z.int()).optional(),
  }),
  /** The column of each input. Left out, columns are matched by name. */
  mapping: z.record(z.string(), z.string()).optional(),
  /** Inputs that are the same in every row. */
  input: object.default({}),
  parallel: z.int().min(1).max(MAX_PARALLEL).default(1),
  /** The input that identifies a row across runs, in place of the workflow's `rememberBy`. */
  rememberBy: z.string().optional(),
});
export type BatchPlan = z.infer<typeof BatchPlan>;

export interface Batch extends Pick<BatchPlan, 'parallel' | 'rememberBy'> {
  conversationId: string;
  workflowHash: string;
  /** The saved workflow, if it is one. */
  workflowId?: string;
  columns: string[];
  /** What a client knows it by, to resume it. */
  keys: string[];
  /** The user has seen the first row's commit, and agreed to all the rows. */
  isApproved: boolean;
}

export interface BatchRow {
  index: number;
  cells: Row;
  input: Record<string, unknown>;
  /** `failed` sent nothing. `unknown` may have: only a person can settle it. */
  status: 'pending' | 'running' | 'done' | 'failed' | 'unknown';
  error?: string;
  /** The page as it was when the row went wrong. */
  screenshot?: FileRef;
  output?: unknown;
  threadId?: string;
}

/** What makes a row one that has yet to run. */
export const AFRESH = { status: 'pending', threadId: undefined, error: undefined, screenshot: undefined } as const;

/** The original columns, then each row's status, error and outputs. A name that is taken gets a prefix. */
export function resultsOf(columns: string[], rows: Pick<BatchRow, 'cells' | 'status' | 'error' | 'output'>[]): Table {
  const free = (name: string, taken: string[], prefix: string): string =>
    taken.includes(name) ? free(`${prefix}_${name}`, taken, prefix) : name;
  const [status, error] = [free('status', columns, 'errand'), free('error', columns, 'errand')];
  const fixed = [...columns, status, error];
  const all = new Set(fixed);
  const results = rows.map((row) => {
    const { output } = row;
    const isRecord = output !== null && typeof output === 'object' && !Array.isArray(output);
    const outputs = Object.entries(isRecord ? output : output === undefined || output === null ? {} : { output });
    const named = outputs.map(([name, value]) => [free(name, fixed, 'output'), value] as const);
    for (const [name] of named) all.add(name);
    return {
      ...row.cells,
      [status]: row.status === 'running' ? 'unknown' : row.status,
      [error]: row.error ?? '',
      ...Object.fromEntries(named),
    };
  });
  return { columns: [...all], rows: results };
}
