// Only the debugger can see a page's listeners. The worker points each one out with an event on its element.
import { type Listening, SIGNALS } from '../../shared/page-protocol.ts';
import { shadowOf } from '../dom.ts';

const listening: Record<Listening, WeakSet<Element>> = {
  click: new WeakSet(),
  keys: new WeakSet(),
  beforeinput: new WeakSet(),
  change: new WeakSet(),
  host: new WeakSet(),
};

export function noteListener(event: Event): void {
  const [element] = event.composedPath();
  if (!(element instanceof Element && event instanceof CustomEvent)) return;
  // An event inside a closed root shows only the host from outside, so hosts are announced first.
  if (event.detail === 'host') shadowOf(element)?.addEventListener(SIGNALS.listens, noteListener, true);
  listening[event.detail as Listening]?.add(element);
  event.preventDefault();
}

export function listensFor(kind: Listening, element: Element): boolean {
  return listening[kind].has(element);
}
