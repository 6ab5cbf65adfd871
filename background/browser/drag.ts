// A page drags either with pointer events or natively. A native drag is taken over, as the system would swallow it.

import type { Protocol } from 'devtools-protocol';
import { RefusedError } from '../../shared/errors.ts';
import type { Point } from '../../shared/page-protocol.ts';
import type { Action } from './action.ts';
import { DialogOpenError, ignoring } from './errors.ts';
import { aimAt, mouse } from './pointer.ts';
import type { Handle } from './targets.ts';

const STEPS = 8;
/** More than the distance that pages want before they call a press a drag. */
const PULL_PX = 12;
/** Sortable lists swap once the pointer is past the middle of an item. */
const OVERSHOOT_PX = 3;
const HELD = { button: 'left', buttons: 1 } as const;

function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export async function drag(action: Action, from: Handle, to: Handle): Promise<void> {
  const { connection } = action.tab;
  let data: Protocol.Input.DragData | undefined;
  let hasEntered = false;
  await aimAt(to);
  let at: Point = await aimAt(from);
  const start = at;
  // Once the drag is on, its ghost covers the goal and the items move, so the goal is measured first if it can be.
  const planned = await aimAt(to, { mayScroll: false }).catch(ignoring(RefusedError));

  const dragEvent = (type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel'): Promise<void> | undefined =>
    data && connection.send('Input.dispatchDragEvent', { type, x: at.x, y: at.y, data });
  async function moveTo(point: Point): Promise<void> {
    at = point;
    if (data && !hasEntered) await dragEvent('dragEnter');
    hasEntered = data !== undefined;
    await (dragEvent('dragOver') ?? mouse(action, 'mouseMoved', at, HELD));
    await from.frame.call('nextPaint');
  }

  const stopListening = connection.on('Input.dragIntercepted', (event) => {
    data = event.data;
  });
  let isComplete = false;
  try {
    await connection.send('Input.setInterceptDrags', { enabled: true });
    await from.frame.call('expectPress', { ref: from.ref, highlight: action.isVisible });
    await Promise.all([mouse(action, 'mouseMoved', at), mouse(action, 'mousePressed', at, { ...HELD, clickCount: 1 })]);
    if ((await from.frame.call('delivery')) !== 'arrived')
      throw new RefusedError('The element moved away before it could be picked up. Try again.');
    await moveTo(towards(start, planned ?? { x: start.x + 1, y: start.y }, PULL_PX));
    const goal = planned ?? (await aimAt(to));
    const distance = Math.hypot(goal.x - start.x, goal.y - start.y);
    for (let step = 1; step <= STEPS; step++) await moveTo(towards(start, goal, (distance * step) / STEPS));
    await moveTo(towards(start, goal, distance + OVERSHOOT_PX));
    isComplete = true;
  } finally {
    stopListening();
    // A button that stays down would deaden all later input. A drag that failed ends where it began.
    if (!isComplete) at = start;
    const endings = [
      dragEvent(isComplete ? 'drop' : 'dragCancel'),
      mouse(action, 'mouseReleased', at, { button: 'left', clickCount: isComplete ? 1 : 0 }),
    ];
    await Promise.all([...endings, connection.send('Input.setInterceptDrags', { enabled: false })]).catch(
      ignoring(isComplete ? DialogOpenError : Error),
    );
  }
}
