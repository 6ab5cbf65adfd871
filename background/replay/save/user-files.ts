// The files that the user gave a run. A replay has none of them, so what the run took from them becomes its inputs.
import type { Entry, Step } from '../../../shared/entries.ts';
import { readCells } from '../../../shared/sheets/read.ts';
import type { Row } from '../../../shared/sheets/table.ts';

/** Any other file is one that an earlier step made or downloaded, and that a replay will have too. */
export function readsOfUserFiles(steps: Entry<Step>[]): Entry<Step>[] {
  return steps.filter(({ tool, args, seq }) => {
    const made = (step: Entry<Step>): boolean => step.effect !== 'read' && step.text.includes(Object(args).path);
    return tool === 'read_file' && !steps.some((step) => step.seq < seq && step.tool !== 'attach_file' && made(step));
  });
}

export const contentOf = ({ data, text }: Step): string => Object(data).markdown ?? text;

/** The rows of those that are spreadsheets. */
export function rowsIn(reads: Step[]): Row[] {
  return reads.flatMap((step) => {
    const { path, question, part = 1 } = Object(step.args);
    try {
      return /\.(?:[ct]sv|xls[xm])$/i.test(path) && !question && part === 1
        ? readCells(contentOf(step), undefined).rows
        : [];
    } catch {
      // Its values are still inputs, and are named for their fields.
      return [];
    }
  });
}
