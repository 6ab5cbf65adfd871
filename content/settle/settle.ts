import { type Settled, SIGNALS } from '../../shared/page-protocol.ts';
import { closest, focusedElement, is } from '../dom.ts';
import { hasHadEffect, startRecording } from './effects.ts';
import { nextChange, nextEvent, nextFrame, nextPaint, pageTimers, within } from './waiting.ts';

/** Where the page's timers cannot be seen, a result may still come within the longest timer that counts. */
const UNSEEN_TIMER_MS = 1050;
const UNSEEN_QUIET_MS = 30;
const ONLY_PAINT = /color|shadow|outline|border|background|filter|fill|stroke|decoration/;

let earlier = new Set<Animation>();
let hasWaitedBlind = false;
let wantsDownload = false;
let timersBefore = 0;

function noteNavigation({ downloadRequest }: NavigateEvent): void {
  wantsDownload ||= downloadRequest !== null;
}

/** Sends a signal to the tracker in the page's own world, and returns whether it said yes. */
function signal(name: keyof typeof SIGNALS): boolean {
  return !dispatchEvent(new Event(SIGNALS[name], { cancelable: true }));
}

export function watch(): boolean {
  startRecording();
  earlier = new Set(document.getAnimations());
  hasWaitedBlind = wantsDownload = false;
  timersBefore = pageTimers();
  navigation.addEventListener('navigate', noteNavigation);
  return signal('begin');
}

/** Scroll handlers and intersection observers run with the next frames, and nothing marks them as the action's. */
export async function adoptNextFrames(first?: () => void): Promise<void> {
  signal('adopt');
  first?.();
  await nextPaint();
  signal('release');
}

/** Whether an animation is the action's and could show or hide something. Hover colours and ripples cannot. */
function matters(animation: Animation, ms: number): boolean {
  const { effect, playState, currentTime } = animation;
  if (earlier.has(animation) || playState !== 'running' || !(effect instanceof KeyframeEffect)) return false;
  if (!(Number(effect.getComputedTiming().endTime) - Number(currentTime) <= ms)) return false;
  if (animation instanceof CSSTransition && ONLY_PAINT.test(animation.transitionProperty)) return false;
  const control = closest(effect.target, 'a, button');
  return !(control && (control === focusedElement() || is(control, ':hover')));
}

export async function settle({ ms, expectsEffect }: { ms: number; expectsEffect: boolean }): Promise<Settled> {
  const until = performance.now() + ms;
  const left = (): number => until - performance.now();
  const isLockedOut = signal('isLockedOut');
  const isLate = isLockedOut || signal('isLate');
  while (left() > 0) {
    if (signal('isBusy')) {
      await nextEvent(window, SIGNALS.idle, left());
      continue;
    }
    const animations = document.getAnimations().filter((animation) => matters(animation, left()));
    if (animations.length > 0) {
      await within(left(), Promise.race(animations.map(({ finished }) => finished)));
      // The handlers of `transitionend` run later in this frame.
      if (!signal('resume')) await nextFrame();
    } else if (expectsEffect && !wantsDownload && !hasWaitedBlind && isLate && (isLockedOut || !hasHadEffect())) {
      hasWaitedBlind = true;
      // A saved `requestAnimationFrame` is out of sight too.
      if (pageTimers() === timersBefore) await nextPaint();
      const mayFollow = pageTimers() !== timersBefore && (isLockedOut || !hasHadEffect());
      let hasChanged = mayFollow && (await nextChange(Math.min(UNSEEN_TIMER_MS, left())));
      for (let round = 0; hasChanged && round < 5; round++) hasChanged = await nextChange(UNSEEN_QUIET_MS);
    } else return { isBusy: false, isLate, wantsDownload };
  }
  return { isBusy: true, isLate, wantsDownload };
}
