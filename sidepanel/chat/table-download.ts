import { writeCsv } from '../../shared/sheets/write.ts';
import { download } from '../ui/download.ts';

/** A formula goes as its TeX: the text of x² is "x2". */
function textOf(node: Node): string {
  if (!(node instanceof HTMLElement)) return node.textContent ?? '';
  return node instanceof HTMLBRElement ? '\n' : (node.dataset.source ?? [...node.childNodes].map(textOf).join(''));
}

/** The addresses that a cell links to and does not show. */
function addressesIn(cell: HTMLElement): string {
  const hidden = [...cell.querySelectorAll('a')].filter(
    ({ href, text }) => href && href !== URL.parse(text)?.href && href !== `mailto:${text}`,
  );
  return hidden.map(({ href }) => href).join('\n');
}

/** Saves the cells as they are shown, without their Markdown. A column of links is followed by one of their addresses. */
export function downloadTable(table: HTMLTableElement): void {
  const [head = [], ...body] = [...table.rows].map(({ cells }) => [...cells]);
  const isLinked = head.map((_, at) => body.some((cells) => cells[at] && addressesIn(cells[at])));
  const lineOf = (cells: HTMLElement[], beside: (cell: HTMLElement) => string): string[] =>
    cells.flatMap((cell, at) => (isLinked[at] ? [textOf(cell), beside(cell)] : textOf(cell)));
  const header = lineOf(head, (cell) => `${textOf(cell)} URL`);
  download('table.csv', writeCsv([header, ...body.map((cells) => lineOf(cells, addressesIn))]));
}
