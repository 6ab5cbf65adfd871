// Whether a person can see what is at a place in the page, now or after scrolling.
import type { Box } from '../../shared/page-protocol.ts';
import { hasArea, intersection, rectOf, touches } from '../geometry.ts';

/** The part of the viewport that ancestors leave uncut. `isShut` means that no scrolling would show anything. */
interface Opening {
  clip: Box;
  isShut: boolean;
}

export interface Region extends Opening {
  /** What cuts absolutely positioned descendants, which escape ancestors that are not positioned. */
  positioned: Opening;
  viewport: Box;
  isTransparent: boolean;
  inView: boolean;
  /** It is inside something that lies over the normal flow. */
  floats: boolean;
  /** The block is partly in view, so what is inside must be measured piece by piece. */
  straddles: boolean;
}

export function wholeRegion(clip: Box): Region {
  const opening = { clip, isShut: false };
  return {
    ...opening,
    positioned: opening,
    viewport: clip,
    isTransparent: false,
    floats: false,
    inView: hasArea(clip),
    straddles: true,
  };
}

function isOutOfReach(box: DOMRect, style: CSSStyleDeclaration, position: string): boolean {
  if (position === 'static') return box.right < -2000 && style.direction === 'ltr' && style.marginLeft.startsWith('-');
  const isBeforeStart =
    (box.right < 0 && box.right + scrollX < 0 && style.direction === 'ltr' && style.left.startsWith('-')) ||
    (box.bottom < 0 && box.bottom + scrollY < 0 && style.top.startsWith('-'));
  return (
    isBeforeStart || /^rect\((?:[01]px,? ?){4}\)$/.test(style.clip) || /^inset\((?:50|100)%\)$/.test(style.clipPath)
  );
}

/** Overflow on the root and, as a rule, on the body belongs to the viewport. */
export function cutsOverflow(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.overflow === 'visible' || element === document.documentElement) return false;
  return element !== document.body || getComputedStyle(document.documentElement).overflow !== 'visible';
}

/** The region inside an element that has a box of its own. */
export function regionInside(element: Element, style: CSSStyleDeclaration, outer: Region, cuts: boolean): Region {
  const box = element.getBoundingClientRect();
  const { position } = style;
  let { clip, isShut } = position === 'absolute' ? outer.positioned : outer;
  if (position === 'fixed') [clip, isShut] = [outer.viewport, false];
  isShut ||= isOutOfReach(box, style, position) || (cuts && (box.width <= 1 || box.height <= 1));
  const inView = !isShut && touches(box, clip);
  const overflows = box.height < 2 || element === document.body || element === document.documentElement;
  const straddles = overflows || (inView && (box.top < clip.top || box.bottom > clip.bottom || cuts));
  if (cuts) clip = intersection(clip, box);
  // Pages fade content in as it is scrolled to, so such content counts until it is reached.
  const isTransparent = outer.isTransparent || (style.opacity === '0' && (inView || style.transitionDuration === '0s'));
  const positioned = position === 'static' ? outer.positioned : { clip, isShut };
  const floats = outer.floats || position === 'absolute' || position === 'fixed';
  return { clip, isShut, positioned, viewport: outer.viewport, isTransparent, inView, floats, straddles };
}

/** The region inside an inline element, which is not measured. */
export function regionAlong(style: CSSStyleDeclaration, outer: Region): Region {
  return style.opacity === '0' ? { ...outer, isTransparent: true } : outer;
}

export function isInView(node: Element | Text, region: Region): boolean {
  if (!region.straddles || region.isShut) return region.inView;
  return touches(rectOf(node), region.clip);
}
