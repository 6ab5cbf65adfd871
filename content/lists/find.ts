// Finds what repeats on a page: elements of one tag, in the same place in the markup.
import type { ListApi } from '../../shared/list-protocol.ts';
import { childrenOf, closest, contains, descendants, is, isFrame, isRendered, lineage } from '../dom.ts';
import { elementOf, refOf } from '../see/refs.ts';
import { cellReader, hasHeading, headingsOf, isHeaderRow, shownText } from './cells.ts';

const TABLES = 'table, [role=grid], [role=table], [role=treegrid]';
const ROWS = 'tr, [role=row]';
const NOT_ITEMS = 'td, th, option, script, style, svg, slot, [role=cell], [role=gridcell], [role=columnheader]';
const AROUND_CONTENT = 'nav, body > header, body > footer, aside, [role=navigation], [role=banner], [role=contentinfo]';
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading], caption';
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

/** Lists with the same markup, such as "In stock" and "Sold", differ only in the heading above them. */
function sectionsOf(items: Element[]): Map<string, Element[]> {
  if (items.every(({ parentElement }) => parentElement === items[0]?.parentElement)) return new Map([['', items]]);
  const own = new Set(items);
  const headings = new Map<Element, string>();
  let heading = '';
  for (const element of descendants(document.documentElement)) {
    if (own.has(element)) headings.set(element, heading);
    else if (is(element, HEADINGS) && !lineage(element).some((around) => own.has(around)))
      heading = shownText(element) || heading;
  }
  return Map.groupBy(items, (item) => headings.get(item) ?? '');
}

/** A shape's second line, if it has one, is the heading of the only section that is wanted. */
export function itemsOf(shape: string): Element[] {
  const [place = '', section] = shape.split('\n');
  const items = groups().get(place)?.filter(isItem) ?? [];
  if (section === undefined) return items;
  const sections = sectionsOf(items);
  // Later pages often have the main list alone.
  return sections.get(section) ?? sections.get('') ?? [];
}

/** A block whose title is the first of several like it holds a list, and is no item of one. */
function holdsCards(block: Element): boolean {
  const [title, ...others] = block.querySelectorAll(HEADINGS);
  const card = title?.parentElement;
  if (!title || !card || card === block) return false;
  return others.some(
    (other) =>
      kindOf(other) === kindOf(title) &&
      other.parentElement !== card &&
      kindOf(other.parentElement ?? other) === kindOf(card),
  );
}

export function readerFor(items: Element[], selectors: string[]): ReturnType<typeof cellReader> {
  const [first] = items;
  const sample = items.slice(0, SAMPLE_ITEMS);
  const isTitled = sample.filter(hasHeading).length > sample.length / 2;
  return cellReader(first && is(first, ROWS) ? headingsOf(closest(first, TABLES)) : [], selectors, isTitled);
}

export const findLists: ListApi['findLists'] = ({ ref, selectors }) => {
  const anchor = ref === undefined ? undefined : elementOf(ref);
  const isWanted = (item: Element): boolean =>
    anchor ? contains(anchor, item) || contains(item, anchor) : !closest(item, AROUND_CONTENT);
  const candidates = [...groups()]
    .filter(([, all]) => all.length > 1 || all.some((only) => is(only, `${ROWS}, li, article, [class]`)))
    .map(([shape, all]) => ({ shape, items: all.filter(isItem) }))
    .filter(({ items }) => items.some(isWanted) && !items.every(holdsCards))
    .map((list) => {
      const characters = list.items.reduce((sum, { textContent }) => sum + Math.min(textContent.trim().length, 500), 0);
      return { ...list, weight: characters * Math.log2(list.items.length + 0.1) };
    });
  const lists = candidates
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_LISTS)
    .map(({ shape, items: all }) => {
      const sections = [...sectionsOf(all)];
      const [only, other] = sections.filter(([, own]) => own.some(isWanted));
      const [onlyUnder, items = all] = anchor && only && !other && sections.length > 1 ? only : [];
      const read = readerFor(items, selectors);
      const sample = items
        .slice(0, SAMPLE_ITEMS)
        .map((item, id) => ({ id, text: shownText(item), classes: [...item.classList], cells: read(item) }));
      const isInMain = items.some((item) => closest(item, 'main, [role=main]'));
      return {
        shape: onlyUnder === undefined ? shape : `${shape}\n${onlyUnder}`,
        isInMain,
        sections: sections.length > 1 ? sections.map(([heading]) => heading) : [],
        onlyUnder,
        items: sample.filter(({ text }) => text),
      };
    });
  const frames = descendants(document.documentElement).filter((one) => isFrame(one) && isRendered(one));
  return { lists, frames: frames.map(refOf).toArray() };
};
