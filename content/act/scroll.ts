import type { Direction } from '../../shared/page-protocol.ts';
import { descendants, elementAt, lineage } from '../dom.ts';
import { hasArea, intersection, positionOf, scrolls, viewport } from '../geometry.ts';
import { elementOf } from '../see/refs.ts';
import { adoptNextFrames } from '../settle/settle.ts';

/** Some of the old view stays, so that nothing slips by under a sticky header. */
const SCREENFUL = 0.85;

function shownArea(element: Element): number {
  const box = intersection(element.getBoundingClientRect(), viewport());
  return hasArea(box) ? (box.right - box.left) * (box.bottom - box.top) : 0;
}

/** With no element given: a pane in a dialog, else the page, else the largest pane. */
function scrollerFor(element: Element | undefined, axis: 'x' | 'y'): Element {
  const page = document.scrollingElement ?? document.documentElement;
  const isPane = (candidate: Element): boolean => candidate !== document.documentElement && scrolls(candidate, axis);
  if (element) return lineage(element).find(isPane) ?? descendants(element).find(isPane) ?? page;
  const middle = lineage(elementAt(innerWidth / 2, innerHeight / 2)).toArray();
  const pageScrolls =
    axis === 'y' ? page.scrollHeight > page.clientHeight + 2 : page.scrollWidth > page.clientWidth + 2;
  const isOverlaid = middle.some((layer) => getComputedStyle(layer).position === 'fixed');
  if (pageScrolls) return (isOverlaid && middle.find(isPane)) || page;
  const panes = descendants(document.documentElement).filter(isPane).toArray();
  return middle.find(isPane) ?? panes.sort((a, b) => shownArea(b) - shownArea(a))[0] ?? page;
}

export async function scroll({ ref, direction }: { ref?: number; direction: Direction }): Promise<string> {
  const axis = direction === 'left' || direction === 'right' ? 'x' : 'y';
  const scroller = scrollerFor(ref === undefined ? undefined : elementOf(ref), axis);
  if (scroller !== document.scrollingElement) scroller.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const offset = (): number => (axis === 'y' ? scroller.scrollTop : scroller.scrollLeft);
  const screen = Math.min(
    ...(axis === 'y' ? [scroller.clientHeight, innerHeight] : [scroller.clientWidth, innerWidth]),
  );
  const size = direction === 'top' || direction === 'bottom' ? scroller.scrollHeight : screen * SCREENFUL;
  const before = offset();
  scroller.scrollBy({
    [axis === 'y' ? 'top' : 'left']: ['up', 'left', 'top'].includes(direction) ? -size : size,
    behavior: 'instant',
  });
  const moved = Math.round(Math.abs(offset() - before));
  await adoptNextFrames();
  const side = { up: 'above', top: 'above', down: 'below', bottom: 'below', left: 'left', right: 'right' }[direction];
  const end = positionOf(scroller).includes(side) ? '' : ' This is the end.';
  return moved > 0
    ? `Scrolled ${moved} px.${end}`
    : `Did not move: there is nothing more ${side}.${ref === undefined ? ' To scroll a pane or a frame, give a uid inside it.' : ''}`;
}
