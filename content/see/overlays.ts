import { closest, contains, elementAt, lineage } from '../dom.ts';
import type { LineWriter, Placed } from './line-writer.ts';

export const POPUPS = 'dialog, :popover-open, [role=dialog], [role=alertdialog], [aria-modal=true]';
export const MENUS = '[role=menu], [role=listbox]';
const SAMPLES = 6;

/** The fixed element in the middle of the viewport, which may be a dialog that has no role. */
export function overlayCandidate(): Element | undefined {
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  return lineage(middle).find((element) => element !== document.body && getComputedStyle(element).position === 'fixed');
}

function isCovered({ element }: Placed): boolean {
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = elementAt(left + width / 2, top + height / 2);
  return !contains(element, hit);
}

/** Whether what is on top keeps the rest of the page from being used. */
function blocksPage(controls: Placed[]): boolean {
  const beneath = controls.filter(({ inView, onTop, remark }) => inView && !onTop && !remark);
  if (beneath.length === 0) return document.querySelector(':modal') !== null;
  const step = Math.ceil(beneath.length / SAMPLES);
  const corners = [elementAt(2, 2), elementAt(innerWidth - 20, innerHeight - 20)];
  const hasBackdrop = corners.every(
    (corner) =>
      corner === document.documentElement ||
      lineage(corner).some((layer) => /fixed|absolute/.test(getComputedStyle(layer).position)),
  );
  return hasBackdrop && beneath.filter((_, index) => index % step === 0).every(isCovered);
}

/** Returns whether the page is blocked. A fixed element that blocks nothing is only part of the layout. */
export function weighOverlay({ lines, controls }: LineWriter, candidate?: Element): boolean {
  if (!lines.some(({ onTop }) => onTop)) return false;
  if (blocksPage(controls)) return true;
  if (candidate)
    for (const part of [...lines, ...controls])
      part.onTop &&= closest(part.element, `${POPUPS}, ${MENUS}`) !== undefined;
  return false;
}
