// Follows one list while it scrolls, grows or is replaced, and knows each item again.
import type { Item, ListApi } from '../../shared/list-protocol.ts';
import { lineage } from '../dom.ts';
import { scrolls } from '../geometry.ts';
import { adoptNextFrames } from '../settle/settle.ts';
import { shownText } from './cells.ts';
import { itemsOf, readerFor } from './find.ts';

const INDEXES = ['aria-rowindex', 'aria-posinset', 'data-index'];
const SCREENFUL = 0.85;

interface Sighting {
  element: Element;
  text: string;
  top: number;
  left: number;
  height: number;
  index?: string;
  id?: number;
}

let last: Sighting[] = [];
let nextId = 0;

function scrollerOf(item?: Element): Element {
  const isPane = (one: Element): boolean => one !== document.documentElement && scrolls(one, 'y');
  return (item && lineage(item).drop(1).find(isPane)) ?? document.scrollingElement ?? document.documentElement;
}

/** The top of the scroller's content, in the viewport. */
function originOf(scroller: Element): number {
  return (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;
}

/**
 * A virtual list places its rows by offset, keeps them in any order, and may keep a focused one that is far from the
 * rest. This gives, in order, the unbroken run of those around the view.
 */
function drawnItems(shape: string): Element[] {
  const items = itemsOf(shape);
  if (!items[0] || getComputedStyle(items[0]).position !== 'absolute') return items;
  const scroller = scrollerOf(items[0]);
  const viewTop = originOf(scroller) + scroller.scrollTop;
  const placed = items
    .map((item) => ({ item, box: item.getBoundingClientRect() }))
    .sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left);
  const runs: (typeof placed)[] = [];
  let bottom = -Infinity;
  for (const one of placed) {
    if (one.box.top - bottom > scroller.clientHeight / 2) runs.push([]);
    runs.at(-1)?.push(one);
    bottom = Math.max(bottom, one.box.bottom);
  }
  const viewBottom = viewTop + scroller.clientHeight;
  const near = runs.filter(
    (run) => run.some(({ box }) => box.bottom > viewTop) && run.some(({ box }) => box.top < viewBottom),
  );
  return (near.length > 0 ? near : runs).flat().map(({ item }) => item);
}

function sight(items: Element[]): Sighting[] {
  const origin = originOf(scrollerOf(items[0]));
  const seen = items.map((element) => {
    const { top, left, height } = element.getBoundingClientRect();
    const index = INDEXES.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined;
    return { element, text: shownText(element), top: top - origin, left, height, index };
  });
  return seen.filter(({ text }) => text);
}

function isAtPlaceOf(a: Sighting, b: Sighting): boolean {
  return Math.abs(a.top - b.top) <= a.height / 2 && Math.abs(a.left - b.left) < 5;
}

/** Two items may read the same, and a node may be used again for another, so two of node, text and place must agree. */
function recogniser(now: Sighting[]): (one: Sighting) => Sighting | undefined {
  const byElement = new Map(last.map((one) => [one.element, one]));
  const byText = Map.groupBy(last, ({ text }) => text);
  const nowByText = Map.groupBy(now, ({ text }) => text);
  const byIndex = new Map(last.map((one) => [one.index, one]));
  const isNumbered = new Set(now.map(({ index }) => index)).size === now.length && byIndex.size === last.length;
  const isRecycling = now.some((one) => {
    const before = byElement.get(one.element);
    return before && before.text !== one.text && !isAtPlaceOf(before, one);
  });
  return (one) => {
    if (isNumbered && one.index) return byIndex.get(one.index);
    const before = byElement.get(one.element);
    if (before && (isAtPlaceOf(before, one) || (before.text === one.text && !isRecycling))) return before;
    const alike = byText.get(one.text) ?? [];
    const moved = alike.length === 1 && nowByText.get(one.text)?.length === 1 ? alike[0] : undefined;
    return (
      alike.find((other) => isAtPlaceOf(other, one)) ??
      (moved && Math.abs(moved.top - one.top) < moved.height * 0.9 ? moved : undefined)
    );
  };
}

export const readList: ListApi['readList'] = ({ shape, selectors, after }) => {
  const items = drawnItems(shape);
  const now = sight(items);
  if (now.length === 0) return [];
  // "Load more" keeps the rows that were there, and Next replaces them.
  const hasKeptAll = now.length >= last.length && last.every(({ text }, index) => now[index]?.text === text);
  if (after === 'start' || (after === 'next' && !hasKeptAll)) last = [];
  const recognise = recogniser(now);
  const read = readerFor(items, selectors);
  const spansRows = items.some((item) => item.querySelector('[rowspan]'));
  const fresh = now.flatMap((one, index): Item | [] => {
    const before = after === 'next' ? last[index] : recognise(one);
    one.id = before?.id ?? nextId++;
    const isKnown = before?.text === one.text;
    const cells = isKnown && !spansRows ? undefined : read(one.element);
    return cells && !isKnown
      ? {
          id: one.id,
          text: one.text,
          position: Number(one.element.ariaRowIndex ?? one.element.ariaPosInSet) || undefined,
          classes: [...one.element.classList],
          cells,
        }
      : [];
  });
  last = now;
  return fresh;
};

export async function scrollList({ shape, to }: Parameters<ListApi['scrollList']>[0]): Promise<boolean> {
  const items = drawnItems(shape);
  const scroller = scrollerOf(items[0]);
  const before = scroller.scrollTop;
  const lowest = items.reduce((top, item) => Math.max(top, item.getBoundingClientRect().top), -Infinity);
  const screen = Math.min(scroller.clientHeight, innerHeight) * SCREENFUL;
  // The lowest item stays in view, so a list that draws only what is in view skips none.
  const onward = Math.max(before + screen, lowest - originOf(scroller) - screen / 2);
  const isFarBelow = items.length > 0 && items.every((item) => item.getBoundingClientRect().bottom < -screen);
  // What loads more is just under the list, or at the very end of the page.
  const goal = isFarBelow && scroller === document.scrollingElement ? scroller.scrollHeight : onward;
  if (scroller !== document.scrollingElement) scroller.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  scroller.scrollTo({ top: to === 'start' ? -scroller.scrollHeight : goal, behavior: 'instant' });
  const hasMoved = Math.abs(scroller.scrollTop - before) >= 1;
  if (hasMoved) await adoptNextFrames();
  return hasMoved;
}
