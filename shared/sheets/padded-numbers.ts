// A postcode or an article number is often stored as 501, with a format that shows it as 00501.
import { strFromU8, unzipSync } from 'fflate';
import { Parser } from 'saxen';

/** Zeros and nothing else but the signs between them, as in `00000` or `000\-00\-0000`. */
const MASK = /^0[-0 ./]*0$/;

type Attributes = Record<string, string | undefined>;

/** Calls `visit` with each tag of one part of the workbook, in order. */
function eachTag(bytes: Uint8Array, path: string, visit: (tag: string, attributes: () => Attributes) => void): void {
  const part = unzipSync(bytes, { filter: ({ name }) => name === path })[path];
  const parser = new Parser();
  parser.on('openTag', (tag, attributes) => visit(tag.replace(/^\w+:/, ''), attributes));
  if (part) parser.parse(strFromU8(part));
}

/** The mask of each cell style, by its position. */
function masksOf(bytes: Uint8Array): (string | undefined)[] {
  const formats = new Map<string | undefined, string>();
  let masks: (string | undefined)[] = [];
  eachTag(bytes, 'xl/styles.xml', (tag, attributes) => {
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
  eachTag(bytes, 'xl/workbook.xml', (tag, attributes) => tag === 'sheet' && ids.push(attributes()['r:id']));
  eachTag(bytes, 'xl/_rels/workbook.xml.rels', (_, attributes) => targets.set(attributes().Id, attributes().Target));
  return `xl/${targets.get(ids[sheet])?.replace(/^\/xl\//, '')}`;
}

function masked(digits: string, mask: string): string {
  const left = [...digits];
  const filled = [...mask].reverse().map((sign) => (sign === '0' ? (left.pop() ?? '0') : sign));
  return left.join('') + filled.reverse().join('');
}

/** Writes the whole numbers of a sheet's grid as their formats show them, where those add zeros. */
export function padNumbers(bytes: Uint8Array, sheet: number, grid: string[][]): void {
  const masks = masksOf(bytes);
  if (!masks.some(Boolean)) return;
  eachTag(bytes, pathOf(bytes, sheet), (tag, attributes) => {
    if (tag !== 'c') return;
    const { r = '', s = 0, t = 'n' } = attributes();
    const [, letters = '', number] = /^([A-Z]+)(\d+)$/.exec(r) ?? [];
    const [line, mask] = [grid[Number(number) - 1], masks[Number(s)]];
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
    const digits = line?.[column] ?? '';
    if (line && mask && t === 'n' && /^\d+$/.test(digits)) line[column] = masked(digits, mask);
  });
}
