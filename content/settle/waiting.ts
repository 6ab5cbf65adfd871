// A hidden tab may never draw a frame, so every wait here has a time limit.

const PAINT_TIMEOUT_MS = 100;

let ownTimers = 0;

/** A `setTimeout` that `pageTimers` does not count. */
function ownTimeout(callback: () => void, ms = 0): number {
  ownTimers++;
  return window.setTimeout(callback, ms);
}

/** How many timers the page has set, even through a saved `setTimeout`: a window numbers those of all worlds in turn. */
export function pageTimers(): number {
  const id = ownTimeout(() => {});
  clearTimeout(id);
  return id - ownTimers;
}

/** Resolves to whether the promise settled in time. */
export function within(ms: number, waiting: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = ownTimeout(() => resolve(false), ms);
    const done = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    waiting.then(done, done);
  });
}

export async function nextEvent(target: EventTarget, type: string, ms: number): Promise<boolean> {
  const listening = new AbortController();
  const fired = new Promise((resolve) => target.addEventListener(type, resolve, { signal: listening.signal }));
  return within(ms, fired).finally(() => listening.abort());
}

export async function nextFrame(): Promise<void> {
  await within(PAINT_TIMEOUT_MS, new Promise(requestAnimationFrame));
}

/** By the second frame, the first is on screen and its observers have run. */
export async function nextPaint(): Promise<void> {
  await nextFrame();
  await nextFrame();
}

export async function nextChange(ms: number): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers();
  const observer = new MutationObserver(resolve);
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  return within(ms, promise).finally(() => observer.disconnect());
}
