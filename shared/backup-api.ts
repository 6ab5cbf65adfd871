// A backup is lines of JSON: a header, one line for each stored record, and a last line that says it is whole.
import { z } from 'zod';

/** Where an export goes on: a store, by its place in the list, and the last key that was read from it. */
const Position = z.object({ store: z.int(), after: z.unknown().optional() });
export type BackupPosition = z.infer<typeof Position>;

export const backupRequests = {
  /** A few megabytes at a time, until there is no `next`. */
  exportData: z.object({ from: Position.optional() }),
  /** The whole file is sent once to be checked, and again with `write`. */
  importData: z.object({ lines: z.array(z.string()), firstLine: z.int(), isLast: z.boolean(), write: z.boolean() }),
  deleteAllData: z.void(),
};

export interface BackupResults {
  exportData: { text: string; next?: BackupPosition };
  importData: undefined;
  deleteAllData: undefined;
}
