// Finds what repeats on a page: elements of one tag, in the same place in the markup.
import type { ListApi } from '../../shared/list-protocol.ts';
import { childrenOf, closest, contains, descendants, is, isFrame, isRendered, lineage } from '../dom.ts';
import { elementOf, refOf } from '../see/refs.ts';
import { cellReader, headingsOf, isHeaderRow, shownText } from './cells.ts';

const TABLES = 'table, [role=grid], [role=table], [role=treegrid]';
const ROWS = 'tr, [role=row]';
const NOT_ITEMS = 'td, th, option, script, style, svg, slot, [role=cell], [role=gridcell], [role=columnheader]';
const AROUND_CONTENT = 'nav, body > header, body > footer, aside, [role=navigation], [role=banner], [role=contentinfo]';
const ANCESTORS = 2;
const MOST_LISTS = 16;
const SAMPLE_ITEMS = 60;

/** Ids and classes with digits are made up anew for each page, or for each item. */
function kindOf(element: Element): string {
  const name = [element.getAttribute('id'), element.classList[0]].find((one) => one && !/\d/.test(one));
  return name ? `${element.localName}.${name}` : element.localName;
}

function placeOf(parent: Element, isRow: boolean): string {
  const path = lineage(parent).take(ANCESTORS).map(kindOf).toArray().join('<');
  return isRow ? `${path} ${headingsOf(closest(parent, TABLES)).join('|')}` : path;
}

function groups(): Map<string, Element[]> {
  const found = new Map<string, Element[]>();
  for (const parent of descendants(document.documentElement)) {
    const children = childrenOf(parent).filter((child) => child instanceof Element);
    for (const [tag, alike] of Map.groupBy(children, ({ localName }) => localName)) {
      if (alike[0] && is(alike[0], NOT_ITEMS)) continue;
      const shape = `${tag}<${placeOf(
        parent,
        alike.some((child) => is(child, ROWS)),
      )}`;
      const group = found.get(shape) ?? [];
      for (const child of alike) group.push(child);
      found.set(shape, group);
    }
  }
  return found;
}

function isItem(element: Element): boolean {
  const isShown = isRendered(element) || getComputedStyle(element).display === 'contents';
  return isShown && !(is(element, ROWS) && (isHeaderRow(element) || element.closest('tfoot')));
}

export function itemsOf(shape: string): Element[] {
  return groups().get(shape)?.filter(isItem) ?? [];
}

export function readerFor([first]: Element[], selectors: string[]): ReturnType<typeof cellReader> {
  return cellReader(first && is(first, ROWS) ? headingsOf(closest(first, TABLES)) : [], selectors);
}

export const findLists: ListApi['findLists'] = ({ ref, selectors }) => {
  const anchor = ref === undefined ? undefined : elementOf(ref);
  const isWanted = (item: Element): boolean =>
    anchor ? contains(anchor, item) || contains(item, anchor) : !closest(item, AROUND_CONTENT);
  const candidates = [...groups()]
    .filter(([, all]) => all.length > 1 || all.some((only) => is(only, `${ROWS}, li, article, [class]`)))
    .map(([shape, all]) => ({ shape, items: all.filter(isItem) }))
    .filter(({ items }) => items.some(isWanted))
    .map((list) => {
      const characters = list.items.reduce((sum, { textContent }) => sum + Math.min(textContent.trim().length, 500), 0);
      return { ...list, weight: characters * Math.log2(list.items.length + 0.1) };
    });
  const lists = candidates
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_LISTS)
    .map(({ shape, items }) => {
      const read = readerFor(items, selectors);
      const sample = items
        .slice(0, SAMPLE_ITEMS)
        .map((item, id) => ({ id, text: shownText(item), classes: [...item.classList], cells: read(item) }));
      const isInMain = items.some((item) => closest(item, 'main, [role=main]'));
      return { shape, isInMain, items: sample.filter(({ text }) => text) };
    });
  const frames = descendants(document.documentElement).filter((one) => isFrame(one) && isRendered(one));
  return { lists, frames: frames.map(refOf).toArray() };
};
