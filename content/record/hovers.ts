// The pointer passes over much. Only what it had to rest on, for the thing that was then pressed to show, is a step.
import type { Identity } from '../../shared/page-protocol.ts';
import { contains, lineage } from '../dom.ts';
import { firstWorded, identifyPlace, isShown, type On } from './identify.ts';

const ITEMS = 'a, button, input, select, li, [role], [onclick], [tabindex], [class*=menu i], [class*=menu i] > *';
/** A menu opens next to what opens it. */
const GAP_PX = 32;
const DEEPEST_MENU = 5;

/** What appeared together, and what the pointer had come to and come from when that was noticed. */
interface Reveal {
  items: Set<Element>;
  suspects: Element[];
}

function isBeside(a: Element, b: Element): boolean {
  const [one, other] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
  const apart = [one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom];
  return Math.max(...apart) <= GAP_PX;
}

function itemsIn(root: Document | ShadowRoot): Element[] {
  const roots = [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? []);
  return [...root.querySelectorAll(ITEMS), ...roots.flatMap(itemsIn)];
}

/** Returns the function that gives the hovers which a press on an element needs, the outermost first. */
export function watchHovers(on: On): (pressed: Element) => Identity[] {
  const reveals = new WeakMap<Element, Reveal>();
  let shown = new Set<Element>();
  let over: Element | undefined;
  let hasActed = false;

  function sweep(suspects: Element[]): void {
    const now = new Set(itemsIn(document).filter(isShown));
    const reveal = { items: now.difference(shown), suspects };
    for (const item of reveal.items) reveals.set(item, reveal);
    shown = now;
  }
  sweep([]);
  document.addEventListener('DOMContentLoaded', () => sweep([]));
  // A style shows a menu before this event comes, and a script after it.
  function arrive(target: Element, { buttons }: PointerEvent): void {
    if (buttons) return;
    sweep(over ? [target, over] : [target]);
    [over, hasActed] = [target, false];
  }
  on('pointerover', arrive);
  // What a press or a key has opened needs no hover.
  for (const type of ['pointerdown', 'keydown'] as const) {
    on(type, () => {
      [over, hasActed] = [undefined, true];
    });
  }
  on('pointermove', (target, event) => {
    if (hasActed) sweep([]);
    // A move within one shadow root is told to nobody outside it as a `pointerover`.
    else if (target !== over && target.getRootNode() !== document) arrive(target, event);
    hasActed = false;
  });

  function hoversFor(element: Element, depth = 0): Identity[] {
    const item = lineage(element).find((ancestor) => shown.has(ancestor));
    const reveal = item && reveals.get(item);
    if (!reveal || depth === DEEPEST_MENU) return [];
    const isRevealed = (inner: Element): boolean => lineage(inner).some((ancestor) => reveal.items.has(ancestor));
    const opens = (suspect: Element): boolean => {
      if (!suspect.isConnected || !isShown(suspect) || isRevealed(suspect) || suspect.matches('html, body'))
        return false;
      // The pointer may have come to the menu's own frame, which shows nothing else.
      const isFrameOfMenu = contains(suspect, element) && !firstWorded(suspect, isRevealed);
      const sharesRow = suspect.closest('tr, li')?.contains(element);
      return !isFrameOfMenu && (sharesRow || [...reveal.items].some((other) => isBeside(suspect, other)));
    };
    const opener = reveal.suspects.find(opens);
    return opener ? [...hoversFor(opener, depth + 1), identifyPlace(opener, isRevealed)] : [];
  }
  return hoversFor;
}
