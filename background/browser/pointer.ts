// Real mouse input.

import type { Protocol } from 'devtools-protocol';
import { RefusedError } from '../../shared/errors.ts';
import type { Aim, Point } from '../../shared/page-protocol.ts';
import type { Action } from './action.ts';
import { ensureConnection } from './attach.ts';
import { DetachedError, DialogOpenError, ignoring, PageGoneError } from './errors.ts';
import type { Frame } from './frame.ts';
import type { Handle } from './targets.ts';

const ATTEMPTS = 4;
const NO_INPUT =
  'The page got no input. A prompt of the browser, such as "Open this app?", may be in the way. Use ask_user.';

type MouseEvent = Partial<Protocol.Input.DispatchMouseEventRequest>;

export function mouse(
  action: Action,
  type: Protocol.Input.DispatchMouseEventRequest['type'],
  { x, y }: Point,
  details: MouseEvent = {},
): Promise<void> {
  return action.tab.connection.send('Input.dispatchMouseEvent', { type, x, y, ...details });
}

/** Carries a point out through the frames around it. No frame may be covered there. */
async function outward(frame: Frame, aim: Aim, mayScroll: boolean): Promise<Aim> {
  if (!frame.holder) return aim;
  const { frame: parent, ref } = frame.holder;
  const outer = await parent.call('aim', { ref, inner: { x: aim.x, y: aim.y }, mayScroll });
  return outward(parent, { ...outer, hasScrolled: aim.hasScrolled || outer.hasScrolled }, mayScroll);
}

/** A point in the tab at which the pointer reaches the element. */
export async function aimAt({ frame, ref }: Handle, { mustBeEnabled = false, mayScroll = true } = {}): Promise<Aim> {
  const aim = await frame.call('aim', { ref, mustBeEnabled, mayScroll });
  if (!frame.holder) return aim;
  // A frame can be taller than the window, and only a scroll from inside it brings the element itself into view.
  return outward(frame, aim, false).catch(async (error: unknown) => {
    if (!(error instanceof RefusedError && mayScroll)) throw error;
    return outward(frame, await frame.call('aim', { ref, mustScroll: true }), true);
  });
}

/** Sent together, the events take a millisecond; one by one, a frame each. */
async function sendClick(action: Action, point: Point, clicks: number): Promise<void> {
  const events = [mouse(action, 'mouseMoved', point)];
  for (let clickCount = 1; clickCount <= clicks; clickCount++) {
    events.push(mouse(action, 'mousePressed', point, { button: 'left', buttons: 1, clickCount }));
    events.push(mouse(action, 'mouseReleased', point, { button: 'left', clickCount }));
  }
  // Whether the click arrived is for the page to say: it may have closed the tab or opened a dialog.
  await Promise.all(events).catch(ignoring(DialogOpenError, DetachedError));
}

/** Clicks, and tries again only when the page confirms that nothing got the click. */
export async function press(
  action: Action,
  { frame, ref }: Handle,
  { clicks = 1, at }: { clicks?: number; at?: Point } = {},
): Promise<void> {
  let hasMissed = false;
  const undelivered = (error: unknown): never => {
    action.page.context.retract();
    throw error;
  };
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    await ensureConnection(action.page);
    const point = at ?? (await aimAt({ frame, ref }, { mustBeEnabled: true }).catch(undelivered));
    const holders = frame.lineage.flatMap(({ holder }) => holder ?? []);
    await Promise.all([
      frame.call('expectPress', { ref, highlight: action.isVisible }),
      ...holders.map((holder) => holder.frame.call('expectPress', { ref: holder.ref, highlight: false })),
    ]);
    await sendClick(action, point, clicks);
    const deliveries = frame.lineage.map((one) => one.call('delivery').catch(ignoring(DialogOpenError, PageGoneError)));
    const [delivery = 'arrived', ...around] = await Promise.all(deliveries);
    if (delivery === 'arrived') return;
    hasMissed ||= [delivery, ...around].some((outcome) => outcome !== 'none');
    await frame.call('nextPaint');
    await frame.call('check', ref);
  }
  action.page.context.retract();
  throw new RefusedError(
    hasMissed
      ? 'The click did not reach the element, which moves or gets covered as the pointer comes. Try hover first.'
      : NO_INPUT,
  );
}

/** Moves the pointer onto the element, and leaves it there. */
export async function pointAt(action: Action, handle: Handle): Promise<void> {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const point = await aimAt(handle);
    await handle.frame.call('expectEvent', ['pointerover', 'pointermove']);
    await mouse(action, 'mouseMoved', point).catch(ignoring(DialogOpenError));
    if ((await handle.frame.call('delivery').catch(ignoring(DialogOpenError, PageGoneError))) !== 'none') return;
    await handle.frame.call('nextPaint');
  }
  throw new RefusedError(NO_INPUT);
}
