import { writeCsv } from '../../shared/sheets/write.ts';
import { download } from '../ui/download.ts';

/** Saves the cells as they are shown, without their Markdown. */
export function downloadTable(table: HTMLTableElement): void {
  // biome-ignore lint/performance/useDomNodeTextContent: A line break in a cell must stay one.
  download('table.csv', writeCsv([...table.rows].map(({ cells }) => [...cells].map(({ innerText }) => innerText))));
}
