import type { BatchPlan, BatchRow } from '../../../shared/batches.ts';
import { messageOf } from '../../../shared/errors.ts';
import { type Folder, partsOf } from '../../../shared/files.ts';
import { cellText } from '../../../shared/sheets/table.ts';
import { uploadedInputs, type Workflow } from '../../../shared/workflow.ts';
import { refuseRows } from './plan-rows.ts';

const HOW_TO_GIVE = 'choose the folder that holds it, or pass --files DIR';

/** Throws for rows that name a file to upload which the folder does not have. */
export async function checkUploads(
  workflow: Workflow,
  rows: BatchRow[],
  { table }: BatchPlan,
  folder?: Folder,
): Promise<void> {
  const names = uploadedInputs(workflow);
  if (names.length === 0) return;
  // A workflow that branches may do without a file.
  const mayBeEmpty = workflow.edges.some(({ when }) => when);
  const listed = new Set((await folder?.list())?.map(({ path }) => path));
  async function problemWith(name: string, path: string): Promise<string | undefined> {
    if (!path) return mayBeEmpty ? undefined : `${name} names no file`;
    const inFolder = partsOf(path).join('/');
    // A large folder is listed only in part.
    if (!listed.has(inFolder) && !(await folder?.read(inFolder))) return `there is no file "${path}"; ${HOW_TO_GIVE}`;
    listed.add(inFolder);
    return undefined;
  }
  const problems: string[] = [];
  for (const { index, input } of rows) {
    for (const name of names) {
      for (const path of [input[name]].flat()) {
        const problem = await problemWith(name, cellText(path)).catch(messageOf);
        if (problem) problems.push(`Row ${table.lines?.[index] ?? index + 1}: ${problem.replace(/\.$/, '')}.`);
      }
    }
  }
  refuseRows(problems);
}
