// Confirms that input arrived. The page may move between aiming and pressing, so a stray press is swallowed.
import type { PageApi } from '../../shared/page-protocol.ts';
import { elementAt } from '../dom.ts';
import { elementOf } from '../see/refs.ts';
import { reaches } from './aim.ts';
import { highlight } from './highlight.ts';

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick'] as const;
/** If the worker dies before it asks, the user's own clicks must not be swallowed. */
const EXPIRY_MS = 5000;

let outcome: ReturnType<PageApi['delivery']> = 'none';
let expectation = new AbortController();

function expect(): AddEventListenerOptions {
  delivery();
  expectation = new AbortController();
  return { capture: true, signal: AbortSignal.any([expectation.signal, AbortSignal.timeout(EXPIRY_MS)]) };
}

export const expectPress: PageApi['expectPress'] = ({ ref, highlight: isWatched }) => {
  const element = elementOf(ref);
  const options = expect();
  const onPress = (event: MouseEvent): void => {
    if (!event.isTrusted) return;
    if (outcome === 'none') {
      outcome = reaches(element, elementAt(event.clientX, event.clientY), { orInner: true }) ? 'arrived' : 'missed';
    }
    if (outcome !== 'missed') return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, onPress, options);
  if (isWatched) highlight(element);
};

export function expectEvent(types: string[]): void {
  const options = expect();
  const onEvent = (): void => {
    outcome = 'arrived';
  };
  for (const type of types) addEventListener(type, onEvent, options);
}

export const delivery: PageApi['delivery'] = () => {
  const result = outcome;
  expectation.abort();
  outcome = 'none';
  return result;
};
