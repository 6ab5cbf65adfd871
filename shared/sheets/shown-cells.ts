// What Excel shows in a cell, where the reader of workbooks leaves it out. A postcode is often stored as 501 with a
// format that shows it as 00501, and a formula that failed would pass for an empty cell.
import { strFromU8, unzipSync } from 'fflate';
import { Parser } from 'saxen';

/** Zeros and nothing else but the signs between them, as in `00000` or `000\-00\-0000`. */
const MASK = /^0[-0 ./]*0$/;

type Attributes = Record<string, string | undefined>;

function partOf(bytes: Uint8Array, path: string): string {
  return strFromU8(unzipSync(bytes, { filter: ({ name }) => name === path })[path] ?? new Uint8Array());
}

function eachTag(
  xml: string,
  onTag: (tag: string, attributes: () => Attributes) => void,
  onText = (_: string) => {},
): void {
  const parser = new Parser();
  parser.on('openTag', (tag, attributes) => onTag(tag.replace(/^\w+:/, ''), attributes));
  parser.on('text', onText);
  if (xml) parser.parse(xml);
}

/** The mask of each cell style, by its position. */
function masksOf(bytes: Uint8Array): (string | undefined)[] {
  const formats = new Map<string | undefined, string>();
  let masks: (string | undefined)[] = [];
  eachTag(partOf(bytes, 'xl/styles.xml'), (tag, attributes) => {
    const { numFmtId, formatCode = '' } = attributes();
    const [positive = ''] = formatCode.replace(/&quot;|\[\$-\w+\]|\\/g, '').split(';');
    // A lone point is a decimal one.
    if (tag === 'numFmt' && MASK.test(positive) && !/^0+\.0+$/.test(positive)) formats.set(numFmtId, positive);
    // The styles that come before these are only their templates.
    if (tag === 'cellXfs') masks = [];
    if (tag === 'xf') masks.push(formats.get(numFmtId));
  });
  return masks;
}

function pathOf(bytes: Uint8Array, sheet: number): string {
  const [ids, targets] = [[] as unknown[], new Map<unknown, string | undefined>()];
  eachTag(partOf(bytes, 'xl/workbook.xml'), (tag, attributes) => tag === 'sheet' && ids.push(attributes()['r:id']));
  eachTag(partOf(bytes, 'xl/_rels/workbook.xml.rels'), (_, attributes) =>
    targets.set(attributes().Id, attributes().Target),
  );
  return `xl/${targets.get(ids[sheet])?.replace(/^\/xl\//, '')}`;
}

function masked(digits: string, mask: string): string {
  const left = [...digits];
  const filled = [...mask].reverse().map((sign) => (sign === '0' ? (left.pop() ?? '0') : sign));
  return left.join('') + filled.reverse().join('');
}

/** Puts into a sheet's grid the zeros that formats add to whole numbers, and the errors of formulas. */
export function showCells(bytes: Uint8Array, sheet: number, grid: string[][]): void {
  const [masks, xml] = [masksOf(bytes), partOf(bytes, pathOf(bytes, sheet))];
  if (!masks.some(Boolean) && !/\st=["']e["']/.test(xml)) return;
  let cell: Attributes = {};
  let lastTag = '';
  function onTag(tag: string, attributes: () => Attributes): void {
    lastTag = tag;
    if (tag === 'c') cell = attributes();
  }
  eachTag(xml, onTag, (text) => {
    const { r = '', s = 0, t = 'n' } = cell;
    const [, letters, number] = /^([A-Z]+)(\d+)$/.exec(r) ?? [];
    if (lastTag !== 'v' || !letters || !text.trim()) return;
    const [row, mask] = [Number(number) - 1, masks[Number(s)]];
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
    const shown = t === 'e' ? text : mask && t === 'n' && /^\d+$/.test(text) && masked(text, mask);
    if (shown) grid[row] = Object.assign(grid[row] ?? [], { [column]: shown });
  });
}
