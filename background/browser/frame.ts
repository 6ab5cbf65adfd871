import trackerPath from '../../content/tracker.ts?script&iife';
import { abortable } from '../../shared/abort.ts';
import { messageOf, RefusedError } from '../../shared/errors.ts';
import type { PageApi } from '../../shared/page-protocol.ts';
import { PageGoneError, UnreadableError } from './errors.ts';
import type { Tab } from './tab.ts';
import { defuse } from './uids.ts';

/** A walk of a huge page takes seconds. */
const TOP_TIMEOUT_MS = 12_000;
const SUBFRAME_TIMEOUT_MS = 5000;
const SHOWN_POLL_MS = 20;

export interface FrameAddress {
  frameId: number;
  documentId: string;
  site: string;
}

/** One document that the run may read. Calls go to that very document, so none can reach a page that replaced it. */
export class Frame {
  readonly frameId: number;
  readonly documentId: string;
  readonly site: string;

  constructor(
    readonly tab: Tab,
    address: FrameAddress,
    private readonly signal: AbortSignal,
    /** The document around this one, and the element there that holds it. */
    readonly holder?: { frame: Frame; ref: number },
  ) {
    ({ frameId: this.frameId, documentId: this.documentId, site: this.site } = address);
  }

  async call<Name extends keyof PageApi>(
    method: Name,
    ...[argument]: Parameters<PageApi[Name]>
  ): Promise<ReturnType<PageApi[Name]>> {
    await this.prepare();
    const reply = await this.#guard(() => this.tab.scripts.ask(this.documentId, { method, argument }));
    if ('refusal' in reply) throw new RefusedError(defuse(reply.refusal), reply.obstacle);
    return reply.value as ReturnType<PageApi[Name]>;
  }

  get isPrepared(): boolean {
    return this.tab.scripts.isIn(this.documentId);
  }

  /** Makes sure that the content script is there. */
  async prepare(): Promise<void> {
    if (!this.isPrepared) await this.#guard(() => this.tab.scripts.load(this.documentId));
  }

  /** Starts to watch for the effects of an action. */
  async watch(): Promise<void> {
    if (!(await this.call('watch')))
      await this.#guard(() => this.tab.scripts.inject(this.documentId, trackerPath, 'MAIN'));
  }

  /** This frame, and then those around it. */
  get lineage(): Frame[] {
    return [this, ...(this.holder?.frame.lineage ?? [])];
  }

  /** A document that has gone into the back-forward cache neither answers a message or an injection, nor refuses it. */
  #whileShown<Result>(reply: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const timer = setInterval(async () => {
        const frame = await chrome.webNavigation.getFrame({ documentId: this.documentId }).catch(() => null);
        if (frame?.documentLifecycle === 'active' && !this.signal.aborted) return;
        clearInterval(timer);
        reject(new Error('The document is no longer shown.'));
      }, SHOWN_POLL_MS);
      reply.then(resolve, reject).finally(() => clearInterval(timer));
    });
  }

  #guard<Result>(work: () => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    const explained = (): Promise<Result> =>
      this.#whileShown(work()).catch((error: unknown) => Promise.reject(this.#explain(messageOf(error))));
    return abortable(
      this.tab.connection.guard(explained, this.holder ? SUBFRAME_TIMEOUT_MS : TOP_TIMEOUT_MS),
      this.signal,
    );
  }

  #explain(message: string): Error {
    if (message.includes('error page')) {
      const cause = this.tab.activity.documentError ?? 'the browser shows its error page';
      return new UnreadableError(
        'error',
        `The page on ${this.site} did not load (${cause}). Check the address, or try again later.`,
      );
    }
    if (/cannot be scripted|ExtensionsSettings|Cannot access contents of (?:url|the page)|Blocked/.test(message)) {
      return new UnreadableError(
        'restricted',
        `The browser lets no extension into ${this.site}. Use navigate_page to go elsewhere.`,
      );
    }
    return new PageGoneError(undefined, { cause: message });
  }
}
