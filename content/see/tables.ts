import { childrenOf } from '../dom.ts';

/** A longer row lays out a page, and does not hold data. */
const LONGEST_ROW = 4000;

/** For each table section, how many more rows each column is taken for by a cell above. */
export type Spans = Map<Element | null, number[]>;

/** The cells of a data row by column, with a gap for each column that another cell spans. */
export function columnsOf(row: Element, spans: Spans): (Element | undefined)[] | undefined {
  if (row.localName !== 'tr' && row.getAttribute('role') !== 'row') return undefined;
  if (row.querySelector('table, iframe, [role=dialog], [role=menu]') || row.textContent.length > LONGEST_ROW)
    return undefined;
  const taken = spans.get(row.parentElement) ?? [];
  spans.set(row.parentElement, taken);
  const columns: (Element | undefined)[] = [];
  for (const cell of childrenOf(row)) {
    if (cell instanceof Text && cell.data.trim()) return undefined;
    if (!(cell instanceof Element) || !(cell.checkVisibility() || cell.localName === 'slot')) continue;
    while ((taken[columns.length] ?? 0) > 0) columns.push(undefined);
    const { colSpan = 1, rowSpan = 1 } = cell as HTMLTableCellElement;
    for (let i = 0; i < colSpan; i++) taken[columns.push(i === 0 ? cell : undefined) - 1] = rowSpan;
  }
  taken.forEach((rows, column) => {
    taken[column] = rows - 1;
  });
  return columns.length > 1 ? columns.slice(0, columns.findLastIndex(Boolean) + 1) : undefined;
}
