import type { Protocol } from 'devtools-protocol';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import trackerPath from '../../content/tracker.ts?script&iife';
import { messageOf, TimeoutError } from '../../shared/errors.ts';
import { CrashedError, DetachedError, DialogOpenError, ignoring } from './errors.ts';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;
/** `sessionId` names the frame's process, for a frame that has its own. */
type Listener<Name extends keyof Events> = (event: Events[Name][0], sessionId?: string) => void;

const COMMAND_TIMEOUT_MS = 8000;
const UNRESPONSIVE =
  'The page does not respond. It may be busy, or show a dialog that only a person can close, such as Print. ' +
  'What was sent may have taken effect. Check with take_snapshot, and if that fails too, use ask_user.';

/** A tab's last detach, which the next run's attach must not overtake. */
const detaching = new Map<number, Promise<void>>();
let trackerSource: Promise<string> | undefined;

/** The debugger's session with one tab. Every command has a deadline, and notices a dialog. */
export class BrowserConnection {
  dialog?: Protocol.Page.JavascriptDialogOpeningEvent;
  /** The sessions of frames in other processes. */
  readonly frameSessions = new Set<string>();
  attachedAt?: number;
  /** The page's process is gone, and answers nothing until the tab loads something. */
  hasCrashed = false;
  readonly #kept = new Map<string, { params?: object; inFrames: boolean }>();
  #attachment?: Promise<void>;
  #isClosed = false;
  readonly #listeners = new Map<string, Set<Listener<never>>>();
  readonly #waiting = new Set<(error: Error) => void>();

  constructor(
    readonly tabId: number,
    private readonly onCancel: () => void,
  ) {
    chrome.debugger.onEvent.addListener(this.#onEvent);
    chrome.debugger.onDetach.addListener(this.#onDetach);
    this.on('Page.javascriptDialogOpening', (dialog) => {
      this.dialog = dialog;
      for (const reject of this.#waiting) reject(new DialogOpenError());
    });
    this.on('Page.javascriptDialogClosed', () => {
      this.dialog = undefined;
    });
    this.on('Inspector.targetCrashed', (_, sessionId) => {
      if (sessionId) return;
      this.hasCrashed = true;
      this.dialog = undefined;
      for (const reject of this.#waiting) reject(new CrashedError());
    });
    this.on('Target.attachedToTarget', ({ sessionId }) => {
      this.frameSessions.add(sessionId);
      this.#prepare(sessionId).catch(ignoring(Error));
    });
    this.on('Target.detachedFromTarget', ({ sessionId }) => this.frameSessions.delete(sessionId));
  }

  /** Detaches from the tabs that an earlier life of the worker left attached. */
  static async detachOrphans(isInUse: (tabId: number) => boolean): Promise<void> {
    for (const { tabId, attached } of await chrome.debugger.getTargets()) {
      if (attached && tabId !== undefined && !isInUse(tabId)) detach(tabId);
    }
  }

  get isAttached(): boolean {
    return this.#attachment !== undefined;
  }

  attach(): Promise<void> {
    this.#attachment ??= this.#attach().catch((error: unknown) => {
      if (error instanceof DialogOpenError) return;
      this.#attachment = undefined;
      throw error;
    });
    return this.#attachment;
  }

  /** Returns the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Name>): () => void {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener as Listener<never>));
    return () => listeners.delete(listener as Listener<never>);
  }

  send<Name extends keyof Commands>(
    method: Name,
    params?: Commands[Name]['paramsType'][0],
    { sessionId, timeoutMs }: { sessionId?: string; timeoutMs?: number } = {},
  ): Promise<Commands[Name]['returnType']> {
    return this.guard(() => this.#command(method, params, sessionId), timeoutMs);
  }

  /** Sends a setting, and sends it again after each new attach and, with `inFrames`, to each new frame process. */
  async keep<Name extends keyof Commands>(
    method: Name,
    params: Commands[Name]['paramsType'][0],
    inFrames = false,
  ): Promise<void> {
    const frames = inFrames ? [...this.frameSessions] : [];
    await Promise.all([
      this.send(method, params),
      ...frames.map((sessionId) => this.send(method, params, { sessionId }).catch(ignoring(Error))),
    ]);
    this.#kept.set(method, { params, inFrames });
  }

  async answerDialog(accept: boolean, promptText?: string): Promise<void> {
    this.dialog = undefined;
    await this.#command('Page.handleJavaScriptDialog', { accept, promptText });
  }

  /** Runs something that needs the page's thread, which a dialog or a busy script can hold for ever. */
  guard<Result>(work: () => Promise<Result>, timeoutMs = COMMAND_TIMEOUT_MS): Promise<Result> {
    if (this.hasCrashed) return Promise.reject(new CrashedError());
    if (this.dialog) return Promise.reject(new DialogOpenError());
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const timer = setTimeout(() => reject(new TimeoutError(UNRESPONSIVE)), timeoutMs);
    this.#waiting.add(reject);
    work().then(resolve, reject);
    return promise.finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(reject);
    });
  }

  close(): void {
    this.#isClosed = true;
    // Chrome tells of a closed tab before it tells of the detachment, and a wait for the tab's page must end.
    this.#forgetAttachment();
    chrome.debugger.onEvent.removeListener(this.#onEvent);
    chrome.debugger.onDetach.removeListener(this.#onDetach);
    detach(this.tabId);
  }

  async #attach(): Promise<void> {
    await detaching.get(this.tabId);
    if (this.#isClosed) throw new DetachedError('The run has ended.');
    await chrome.debugger.attach({ tabId: this.tabId }, '1.3').catch((error: unknown) => {
      // An attachment outlives the worker that made it.
      if (!messageOf(error).includes('already attached')) throw new DetachedError(messageOf(error));
    });
    this.attachedAt = Date.now();
    await Promise.all([
      this.#prepare(),
      // This reports a crash that came before the debugger did.
      this.send('Inspector.enable'),
      // Together, these two make a background tab draw and take input as if it were in front.
      this.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      this.send('Page.startScreencast', { format: 'jpeg', quality: 1, maxWidth: 16, maxHeight: 16 }).catch(
        ignoring(Error),
      ),
    ]);
  }

  async #prepare(sessionId?: string): Promise<void> {
    trackerSource ??= fetch(chrome.runtime.getURL(trackerPath)).then((response) => response.text());
    const source = await trackerSource;
    const frames = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: 'iframe' }] };
    await Promise.all([
      this.send('Page.enable', {}, { sessionId }),
      this.send('Network.enable', {}, { sessionId }),
      this.send('Page.addScriptToEvaluateOnNewDocument', { source }, { sessionId }),
      this.send('Target.setAutoAttach', frames, { sessionId }),
      ...[...this.#kept]
        .filter(([, { inFrames }]) => inFrames || !sessionId)
        .map(([method, { params }]) => this.guard(() => this.#command(method, params, sessionId))),
    ]);
  }

  async #command<Result>(method: string, params?: object, sessionId?: string): Promise<Result> {
    // A late command of a stopped run must not ride on the next run's attachment.
    if (this.#isClosed) throw new DetachedError('The run has ended.');
    try {
      return (await chrome.debugger.sendCommand({ tabId: this.tabId, sessionId }, method, { ...params })) as Result;
    } catch (error) {
      const message = messageOf(error);
      if (!/not attached|Detached while|different extension/.test(message)) throw error;
      if (!sessionId) this.#forgetAttachment();
      throw new DetachedError(`The connection to the tab was interrupted (${message}). Check the page, then go on.`);
    }
  }

  #forgetAttachment(): void {
    this.#attachment = undefined;
    this.dialog = undefined;
    this.frameSessions.clear();
    this.#onEvent({ tabId: this.tabId }, 'Inspector.detached');
  }

  readonly #onEvent = (source: chrome.debugger.DebuggerSession, method: string, params?: object): void => {
    if (source.tabId !== this.tabId) return;
    for (const listener of this.#listeners.get(method) ?? []) listener(params as never, source.sessionId);
  };

  readonly #onDetach = (source: chrome.debugger.Debuggee, reason: string): void => {
    if (source.tabId !== this.tabId) return;
    this.#forgetAttachment();
    if (reason === 'canceled_by_user') this.onCancel();
  };
}

function detach(tabId: number): void {
  const done = chrome.debugger.detach({ tabId }).catch(ignoring(Error));
  detaching.set(tabId, done);
  void done.then(() => detaching.get(tabId) === done && detaching.delete(tabId));
}
