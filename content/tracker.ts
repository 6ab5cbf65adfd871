// Runs in the page's own world, and tells the work that an action started from the work that was going on anyway.
// Work is the action's if it starts during an input event, or from a callback that is already the action's.
import { SIGNALS } from '../shared/page-protocol.ts';

/** A longer timer hides a toast or gives up on a request; it brings no result. */
const LONGEST_TIMER_MS = 1000;
/** A slower interval is a clock or a blinking cursor, so only its first tick counts. */
const LONGEST_INTERVAL_MS = 250;
const REPLY_TIMEOUT_MS = 500;
/** A page with more elements has something to show, so the timers of its load are not waited for. */
const SHELL_ELEMENTS = 150;
const INPUT_EVENTS =
  'pointerover pointermove pointerdown mousedown pointerup mouseup click dblclick keydown keyup beforeinput input change submit focus blur focusin focusout dragstart dragover drop dragend hashchange popstate'.split(
    ' ',
  );

type Native = (...args: unknown[]) => unknown;
/** A piece of pending work. `hops` counts the timers that led to it. */
type Work = { hops: number };

function track(): void {
  const { setTimeout: nativeTimeout } = window;
  const { port1, port2 } = new MessageChannel();
  const post = port2.postMessage.bind(port2);
  const pending = new Set<Work>();
  const isLate = document.documentElement !== null;
  let isLockedOut = false;
  let isLoad = !isLate;
  let isAdopting = isLoad;
  /** Whose code is running: the action's, older work (null), or not known. */
  let running: Work | null | undefined;
  let turn = 0;
  let isOpen = false;

  /** Promise continuations run after the callback returns, so it stays the action's until the next task. */
  function enter(work: Work | null): void {
    if (!work && !isOpen && !isAdopting) return;
    running = work;
    isOpen ||= work !== null;
    post(work ? ++turn : 0);
  }

  port1.onmessage = ({ data }) => {
    if (data === turn) isOpen = false;
    if (!isOpen) running = undefined;
    if (!isBusy()) dispatchEvent(new Event(SIGNALS.idle));
  };

  const isBusy = (): boolean => isOpen || pending.size > 0;

  function cause(): Work | undefined {
    // Schedulers such as React's go on through a message port.
    const isScheduled = isOpen && window.event?.target instanceof MessagePort;
    return running ?? (isScheduled || (isAdopting && running === undefined) ? { hops: 0 } : undefined);
  }

  function start(hops = 0): Work | undefined {
    const from = cause();
    const work = from && { hops: from.hops + hops };
    if (work) pending.add(work);
    return work;
  }

  function finish(work: Work | undefined): void {
    enter(work && pending.delete(work) ? work : null);
  }

  function wrap(owner: object, name: string, apply: (native: Native, self: unknown, args: unknown[]) => unknown): void {
    const native = Reflect.get(owner, name) as Native;
    if (!Reflect.set(owner, name, new Proxy(native, { apply }))) isLockedOut = true;
  }

  function countsAsTimer(ms: number): boolean {
    if (!isLoad) return ms <= LONGEST_TIMER_MS;
    const isShell = document.getElementsByTagName('*').length < SHELL_ELEMENTS;
    return (cause()?.hops ?? 0) < 2 && ms <= (isShell ? LONGEST_TIMER_MS : 0);
  }

  function wrapTimer(set: string, clear: string, timers: Map<unknown, Work>, repeats = false): void {
    wrap(window, set, (native, self, [callback, ...rest]) => {
      if (typeof callback !== 'function') return Reflect.apply(native, self, [callback, ...rest]);
      const ms = Number(rest[0]) || 0;
      const work = cause() && countsAsTimer(ms) && !(repeats && isLoad) ? start(1) : undefined;
      const run = function (this: unknown, ...args: unknown[]): unknown {
        if (work && repeats && ms <= LONGEST_INTERVAL_MS && pending.has(work)) enter(work);
        else {
          timers.delete(id);
          finish(work);
        }
        return Reflect.apply(callback, this, args);
      };
      const id = Reflect.apply(native, self, [run, ...rest]);
      if (work) timers.set(id, work);
      return id;
    });
    wrap(window, clear, (native, self, args) => {
      const work = timers.get(args[0]);
      if (work && timers.delete(args[0]) && pending.delete(work)) post(0);
      return Reflect.apply(native, self, args);
    });
  }

  function wrapPromise(owner: object, name: string): void {
    wrap(owner, name, (native, self, args) => {
      const result = Reflect.apply(native, self, args) as Promise<unknown>;
      const work = start();
      return result.finally(() => finish(work));
    });
  }

  /** For a call whose answer comes as an event. A socket or a worker may never answer. */
  function wrapRequest(owner: object, name: string, events: string[], timeoutMs?: number): void {
    wrap(owner, name, (native, self, args) => {
      const result = Reflect.apply(native, self, args);
      const work = start();
      if (!work) return result;
      const answered = new AbortController();
      const end = (): void => {
        answered.abort();
        finish(work);
      };
      const onEvent = ({ type }: Event): void =>
        type === events.at(-1) ? end() : enter(pending.has(work) ? work : null);
      for (const type of events)
        (self as EventTarget).addEventListener(type, onEvent, { capture: true, signal: answered.signal });
      if (timeoutMs) nativeTimeout(end, timeoutMs);
      return result;
    });
  }

  const timeouts = new Map<unknown, Work>();
  wrapTimer('setTimeout', 'clearTimeout', timeouts);
  wrapTimer('setInterval', 'clearInterval', timeouts, true);
  wrapTimer('requestAnimationFrame', 'cancelAnimationFrame', new Map());
  wrapPromise(window, 'fetch');
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'formData']) wrapPromise(Response.prototype, name);
  wrapPromise(ReadableStreamDefaultReader.prototype, 'read');
  wrapRequest(XMLHttpRequest.prototype, 'send', ['readystatechange', 'loadend']);
  wrapRequest(WebSocket.prototype, 'send', ['message'], REPLY_TIMEOUT_MS);
  wrapRequest(Worker.prototype, 'postMessage', ['message'], REPLY_TIMEOUT_MS);
  wrap(MessagePort.prototype, 'postMessage', (native, self, args) => {
    const result = Reflect.apply(native, self, args);
    const work = cause();
    if (work) enter(work);
    return result;
  });

  const on = (type: string, listener: (event: Event) => unknown): void =>
    addEventListener(type, (event) => listener(event) === true && event.preventDefault(), true);
  const adopt = (adopts: boolean): void => {
    isAdopting = adopts;
  };
  const resume = (): true => {
    enter({ hops: 0 });
    return true;
  };
  for (const type of INPUT_EVENTS)
    on(type, (event) => void ((event.isTrusted || type === 'input' || type === 'change') && !isLoad && resume()));
  on(SIGNALS.begin, () => {
    pending.clear();
    isLoad = isAdopting = false;
    return true;
  });
  on(SIGNALS.resume, resume);
  on(SIGNALS.adopt, () => adopt(true));
  on(SIGNALS.release, () => adopt(false));
  on(SIGNALS.isBusy, isBusy);
  on(SIGNALS.isLate, () => isLate);
  on(SIGNALS.isLockedOut, () => isLockedOut);
  if (isLoad) addEventListener('load', () => nativeTimeout(() => adopt(false)), { once: true });
}

const isTracked = !dispatchEvent(new Event(SIGNALS.resume, { cancelable: true }));
if (!isTracked) track();
