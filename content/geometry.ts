import type { Box, Point } from '../shared/page-protocol.ts';

export function viewport(): Box {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

export function intersection(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function hasArea(box: Box): boolean {
  return box.right > box.left && box.bottom > box.top;
}

/** True also for a box of no height, whose content may overflow it. */
export function touches(box: Box, clip: Box): boolean {
  return (
    hasArea(clip) && box.bottom >= clip.top && box.top < clip.bottom && box.right >= clip.left && box.left < clip.right
  );
}

const range = new Range();

/** Of a text, the characters from `start` to `end` are measured. */
export function rectOf(node: Element | Text, start = 0, end?: number): DOMRect {
  if (node instanceof Element) return node.getBoundingClientRect();
  range.setStart(node, start);
  range.setEnd(node, end ?? node.length);
  return range.getBoundingClientRect();
}

export function boxOf(element: Element): Box {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return { left, top, right, bottom };
}

/** Converts between a frame's own coordinates and those of the document that holds it. */
export function frameSpace(frame: Element): { outward(point: Point): Point; inward(point: Point): Point } {
  const { left, top, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = width / (frame as HTMLElement).offsetWidth || 1;
  const originX = left + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale;
  const originY = top + (frame.clientTop + Number.parseFloat(paddingTop)) * scale;
  return {
    outward: ({ x, y }) => ({ x: originX + x * scale, y: originY + y * scale }),
    inward: ({ x, y }) => ({ x: (x - originX) / scale, y: (y - originY) / scale }),
  };
}

export function scrolls(element: Element, axis: 'x' | 'y', style = getComputedStyle(element)): boolean {
  const overflow = axis === 'y' ? style.overflowY : style.overflowX;
  if (overflow !== 'auto' && overflow !== 'scroll') return false;
  return axis === 'y' ? element.scrollHeight > element.clientHeight + 2 : element.scrollWidth > element.clientWidth + 2;
}

/** How much of a scrolling element is hidden on each side, such as "1.5 screens below". */
export function positionOf(scroller: Element): string {
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = scroller;
  // Offsets are negative where the content starts at the bottom or on the right.
  const above = scrollTop < 0 ? scrollHeight - clientHeight + scrollTop : scrollTop;
  const left = scrollLeft < 0 ? scrollWidth - clientWidth + scrollLeft : scrollLeft;
  const sides = [
    ['above', above, clientHeight],
    ['below', scrollHeight - clientHeight - above, clientHeight],
    ['left', left, clientWidth],
    ['right', scrollWidth - clientWidth - left, clientWidth],
  ] as const;
  return sides
    .filter(([, hidden, size]) => hidden > 2 && size > 0)
    .map(([side, hidden, size]) => `${Math.ceil((hidden / size) * 10) / 10} screens ${side}`)
    .join(', ');
}
