// Everything that a row or a card holds, under each name that a person might ask for it by.
import type { Cells } from '../../shared/list-protocol.ts';
import { childrenOf, closest, descendants, is, isRendered, shadowOf } from '../dom.ts';
import { addressOf } from '../see/rows.ts';
import { shownValueOf } from '../see/states.ts';
import { columnsOf, type Spans } from '../see/tables.ts';
import { isRaisedNumber, standApart, tidy } from '../text.ts';

const MOST_PARTS = 300;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const NAMING_ATTRIBUTES = ['itemprop', 'data-field', 'data-label', 'data-testid'];
const PRICE = /^\D{0,12}?(?:\p{Sc}\s?\d[\d.,^\s]*|\d[\d.,^\s]*(?:\p{Sc}|元|USD|EUR|GBP))\D{0,12}$/u;
const NOT_THE_PRICE = /^\W*(?:shipping|delivery|postage|save|运费)|^\S+ (?:shipping|delivery|postage|off)\W*$/i;
const LABELLED = /^(\p{L}[\p{L} ]{0,24})(?:: |：)(.+)$/u;

const isShown = (element: Element): boolean => isRendered(element) || getComputedStyle(element).display === 'contents';

const isStruck = (element: Element): boolean => getComputedStyle(element).textDecorationLine.includes('line-through');

export const hasHeading = (item: Element): boolean =>
  is(item, HEADINGS) || descendants(item).some((part) => is(part, HEADINGS));

export function shownText(element: Element): string {
  let last: Text | undefined;
  const collect = (node: Node): string => {
    if (node instanceof Text) {
      const lead = isRaisedNumber(node) ? '^' : standApart(last, node) ? ' ' : '';
      last = node;
      return lead + node.data;
    }
    if (!(node instanceof Element) || !isShown(node)) return '';
    if (is(node, 'input, select, textarea')) return ` ${shownValueOf(node) ?? ''} `;
    const text = childrenOf(node).map(collect).join('');
    if (node !== element && text.trim() && isStruck(node)) return ` ~~${text.trim()}~~ `;
    return node.localName !== 'br' && getComputedStyle(node).display === 'inline' && !shadowOf(node)
      ? text
      : ` ${text} `;
  };
  return tidy(collect(element));
}

function linkIn(element: Element): string {
  const isLink = (one: Element): boolean => one.localName === 'a' && addressOf(one) !== '';
  const links = [closest(element, 'a') ?? element, ...descendants(element)].filter(isLink);
  const link = links.find((one) => one.textContent.trim()) ?? links[0];
  return (link && URL.parse(addressOf(link), link.baseURI)?.href) ?? '';
}

export function isHeaderRow(row: Element): boolean {
  const isHeading = (cell: Element): boolean => is(cell, 'th:not([scope=row]), [role=columnheader]');
  if (row.closest('thead') || row.querySelector('[role=columnheader]')) return true;
  return (
    [...row.children].some(isHeading) && [...row.children].every((cell) => isHeading(cell) || !cell.textContent.trim())
  );
}

/** The headings of the columns of a row's table. One that spans several goes before each of those below it. */
export function headingsOf(table: Element | undefined): string[] {
  const rows = table?.querySelectorAll('tr, [role=row]').values().take(4).filter(isHeaderRow) ?? [];
  const headings: string[] = [];
  const spans: Spans = new Map();
  for (const row of rows) {
    for (const [index, cell] of cellsByColumn(row, spans).entries()) {
      const text = cell && shownText(cell).replace(/\s*[▲▼↑↓]$/, '');
      for (let span = 0; text && span < ((cell as HTMLTableCellElement).colSpan ?? 1); span++)
        headings[index + span] = `${headings[index + span] ?? ''} ${text}`.trim();
    }
  }
  return headings;
}

function cellsByColumn(row: Element, spans: Spans): (Element | undefined)[] {
  const numbered: Element[] = [];
  for (const cell of row.querySelectorAll('[aria-colindex]')) numbered[Number(cell.ariaColIndex) - 1] = cell;
  return numbered.length > 0 ? [...numbered] : (columnsOf(row, spans) ?? []);
}

function selected(item: Element, selector: string): string {
  const [, css = '', attribute] = /^(.*?)(?:@([\w-]+))?$/s.exec(selector) ?? [];
  if (css && !CSS.supports(`selector(:is(${css}))`)) return '';
  const element = !css || is(item, css) ? item : item.querySelector(css);
  if (!element) return '';
  if (!attribute || (attribute === 'value' && is(element, 'input'))) return shownText(element);
  const value = element.getAttribute(attribute) ?? '';
  return value && ['href', 'src'].includes(attribute) ? (URL.parse(value, element.baseURI)?.href ?? '') : tidy(value);
}

/** Reads the items of one list, in order, as a cell can span the rows below it. */
export function cellReader(headings: string[], selectors: string[], isTitled: boolean): (item: Element) => Cells {
  const spans: Spans = new Map();
  const above: (Element | undefined)[] = [];
  const rowsLeft: number[] = [];
  return (item) => {
    const cells = new Map<string, string>();
    const put = (key: string, text: string, link = ''): void => {
      if (text && !cells.has(key)) cells.set(key, text);
      if (link && !cells.has(`${key} link`)) cells.set(`${key} link`, link);
    };
    const columns = cellsByColumn(item, spans);
    for (let index = 0; index < Math.max(columns.length, above.length); index++) {
      const own = columns[index] as HTMLTableCellElement | undefined;
      if (own) [above[index], rowsLeft[index]] = [own, own.rowSpan ?? 1];
      const cell = (rowsLeft[index] ?? 0) > 0 ? above[index] : undefined;
      rowsLeft[index] = (rowsLeft[index] ?? 0) - 1;
      const heading = headings[index];
      const key = heading && headings.indexOf(heading) === index ? heading : `column ${index + 1}`;
      if (cell) put(key, shownText(cell), linkIn(cell));
    }
    const parts = descendants(item).take(MOST_PARTS).filter(isShown).toArray();
    readParts(item, parts, put, columns.length > 0);
    // Where titles are headings, the first link of a card that has none is something else.
    if (isTitled && !hasHeading(item)) cells.delete('(title)');
    for (const selector of selectors) put(selector, selected(item, selector));
    return Object.fromEntries(cells);
  };
}

function readParts(
  item: Element,
  parts: Element[],
  put: (key: string, text: string, link?: string) => void,
  hasColumns: boolean,
): void {
  const namesOf = (part: Element): string[] => [
    ...[...part.classList].map((name) => `.${name}`),
    ...NAMING_ATTRIBUTES.flatMap((name) => (part.hasAttribute(name) ? `[${name}="${part.getAttribute(name)}"]` : [])),
  ];
  const named = parts.flatMap((part) => namesOf(part).map((name) => ({ name, part })));
  for (const [name, alike] of Map.groupBy(named, (one) => one.name)) {
    const texts = alike.map(({ part }) => shownText(part) || tidy(part.ariaLabel ?? ''));
    put(name, texts.filter(Boolean).join(', '), alike[0] && linkIn(alike[0].part));
  }
  const hasWords = (part: Element): boolean =>
    childrenOf(part).some((node) => node instanceof Text && node.data.trim());
  const places = new Map<string, number>();
  for (const part of [item, ...parts].filter(hasWords)) {
    const [text, tag] = [shownText(part), part.localName];
    places.set(tag, (places.get(tag) ?? 0) + 1);
    if (!hasColumns) put(`${tag} ${places.get(tag)}`, text);
    const [, label, value = ''] = LABELLED.exec(text) ?? [];
    if (label && !hasColumns) put(label, value);
    const standing = tidy(text.replace(/~~.*?~~/g, ''));
    if (tag === 'dt' && part.nextElementSibling) put(text.replace(/[:：]$/, ''), shownText(part.nextElementSibling));
    if (PRICE.test(standing) && !NOT_THE_PRICE.test(standing) && !isStruck(part) && !closest(part, 'del, s'))
      put('(price)', standing);
    if (tag === 'time') put('(date)', text);
    if (
      tag === 'p' &&
      !PRICE.test(text) &&
      parts.filter((other) => other.localName === 'p' && !PRICE.test(other.textContent)).length === 1
    )
      put('(description)', text);
  }
  const heading = [item, ...parts].find((part) => is(part, HEADINGS));
  const title = heading ?? [item, ...parts].find((part) => is(part, 'a[href], b, strong') && part.textContent.trim());
  const words = title ? shownText(title) : '';
  // A title that is cut short often has its whole text as a tooltip.
  const whole = /(?:\.\.\.|…)$/.test(words) && (title?.querySelector('[title]') ?? title)?.getAttribute('title');
  put('(title)', whole || words, (title && linkIn(title)) || linkIn(item));
  const image = parts.find((part) => part instanceof HTMLImageElement);
  if (image) put('(image)', URL.parse(image.dataset.src ?? image.src, image.baseURI)?.href ?? '');
  put('(text)', shownText(item));
}
