// A page drags either natively or with pointer events. Either way it is what was picked up, and what it last went over.
import type { Identity } from '../../shared/page-protocol.ts';
import { contains } from '../dom.ts';
import { identifyPlace, type On } from './identify.ts';

/** A press that moves less than this is a click. */
const PULL_PX = 10;

interface Held {
  source: Element;
  element: Identity;
  x: number;
  y: number;
  goal?: Element;
}

export function watchDrags(on: On, onDrag: (element: Identity, goal: Identity) => void): void {
  let pressed: Omit<Held, 'element'> | undefined;
  let held: Held | undefined;

  /** The thing itself, or the copy of it that follows the pointer. */
  const isCarried = (element: Element, { source }: Held): boolean =>
    contains(source, element) || (source.textContent !== '' && element.textContent === source.textContent);

  function moveTo({ clientX, clientY }: MouseEvent): void {
    if (
      pressed &&
      !held &&
      Math.hypot(clientX - pressed.x, clientY - pressed.y) > PULL_PX &&
      pressed.source.isConnected
    )
      held = { ...pressed, element: identifyPlace(pressed.source, () => false) };
    const drag = held;
    if (!drag) return;
    const under = document.elementsFromPoint(clientX, clientY).find((element) => !isCarried(element, drag));
    // A list that sorts as it goes has put the thing under the pointer, and its own frame behind that.
    if (under && !contains(under, drag.source)) drag.goal = under;
  }

  function letGo(event: MouseEvent, isDropped: boolean): void {
    if (isDropped) moveTo(event);
    const drag = held;
    [pressed, held] = [undefined, undefined];
    if (isDropped && drag?.goal?.isConnected)
      onDrag(
        drag.element,
        identifyPlace(drag.goal, (element) => isCarried(element, drag)),
      );
  }

  on('pointerdown', (target, { clientX: x, clientY: y, button }) => {
    const isField = target.isContentEditable || target.matches('input, textarea, select, option');
    [pressed, held] = [button === 0 && !isField ? { source: target, x, y } : undefined, undefined];
  });
  on('pointermove', (_, event) => moveTo(event));
  on('dragover', (_, event) => moveTo(event));
  on('drop', (_, event) => letGo(event, true));
  on('dragend', (_, event) => letGo(event, false));
  // Pulling the pointer over text selects it, and drags nothing.
  on('pointerup', (_, event) => letGo(event, !getSelection()?.toString()));
}
