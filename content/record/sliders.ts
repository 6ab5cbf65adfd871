// A slider that is not an <input> fires no event of its own, so it is recorded by the value that it ends up with.
import type { Identity } from '../../shared/page-protocol.ts';
import { closest, descendants } from '../dom.ts';
import { identify, type On } from './identify.ts';

const SLIDER = '[role=slider]:not(input)';
/** A track holds little besides its handles. */
const TRACK_PARTS = 10;

/** The handle that is pressed or has the focus, or those on the track that is pressed. */
function handlesAt(target: Element): Element[] {
  const handle = closest(target, SLIDER);
  if (handle) return [handle];
  if (target.textContent.trim() || target.matches('a, button, input, [role], a *, button *')) return [];
  return [...descendants(target.parentElement ?? target).take(TRACK_PARTS)].filter((part) => part.matches(SLIDER));
}

/** Returns a function that tells whether the latest press has moved a slider, and so is no click or drag. */
export function watchSliders(on: On, onSlide: (element: Identity, value: string) => void): () => boolean {
  let hasMoved = false;
  const observer = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      const value = (target as Element).ariaValueNow;
      if (value === null || value === oldValue) continue;
      hasMoved = true;
      onSlide(identify(target as Element).identity, value);
    }
  });
  for (const type of ['pointerdown', 'keydown'] as const) {
    on(type, (target) => {
      observer.disconnect();
      hasMoved = false;
      for (const handle of handlesAt(target))
        observer.observe(handle, { attributeFilter: ['aria-valuenow'], attributeOldValue: true });
    });
  }
  // A player's slider goes on moving by itself.
  for (const type of ['pointerup', 'keyup'] as const)
    on(type, () => requestAnimationFrame(() => observer.disconnect()));
  return () => hasMoved;
}
