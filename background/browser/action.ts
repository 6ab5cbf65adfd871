import { messageOf, RefusedError, TimeoutError } from '../../shared/errors.ts';
import type { Settled, Subject } from '../../shared/page-protocol.ts';
import { estimateTokens } from '../../shared/tokens.ts';
import type { Reach, ToolOutput } from '../tools/tool.ts';
import { attachIfPossible, ensureConnection, untilTab, wake } from './attach.ts';
import { DialogOpenError, ignoring, PageGoneError, UnreadableError } from './errors.ts';
import type { Frame } from './frame.ts';
import type { Page } from './page.ts';
import { SnapshotManager } from './snapshot-manager.ts';
import type { Tab } from './tab.ts';
import { defuse } from './uids.ts';

const SETTLE_MS = 3000;
/** Once a document is parsed, its images, frames and first requests get this long. */
const LOAD_MS = 1500;
/** A blocked popup never comes. */
const POPUP_MS = 500;
const ignoringInterruption = ignoring(DialogOpenError, PageGoneError, UnreadableError);

/** One action's life: permission, watching for its effects, waiting for them, and telling what happened. */
export class Action implements Disposable {
  readonly tab: Tab;
  readonly #watched = new Map<string, Frame>();
  #documentBefore?: string;
  #hasBegun = false;
  #isBusy = false;

  constructor(readonly page: Page) {
    this.tab = page.tab;
  }

  /** Starts an action on the page that is showing. */
  static async on(page: Page, { needsInput = true } = {}): Promise<Action> {
    const top = await page.top();
    await (needsInput ? ensureConnection(page) : attachIfPossible(page));
    const action = new Action(page);
    action.#documentBefore = top.documentId;
    return action;
  }

  /** The user can see the tab, so a highlight is of use. */
  get isVisible(): boolean {
    return this.page.tabs.front === this.tab.id;
  }

  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  /** The last wait ended before the page's work did. */
  get isBusy(): boolean {
    return this.#isBusy;
  }

  /** Gets leave to act on a subject. If a person was asked, the subject must still be what the card showed. */
  async permit<Seen extends Subject>(
    frame: Frame,
    inspect: () => Promise<Seen>,
    reachOf: (subject: Seen) => Omit<Reach, 'site'>,
  ): Promise<Seen> {
    const subject = await inspect();
    const { asked } = await this.page.context.dispatch({ site: frame.site, ...reachOf(subject) });
    if (asked && JSON.stringify(await inspect()) !== JSON.stringify(subject)) {
      throw new RefusedError(
        'The page changed while the user was being asked, so nothing was done. Check it, then try again.',
        'changed',
      );
    }
    await this.watch(frame);
    return { ...subject, label: defuse(subject.label) };
  }

  /** From here on, what starts in the tab counts as the action's. */
  async watch(frame?: Frame): Promise<void> {
    if (frame && this.#watched.size === 0) this.#interceptChoosers(true);
    if (!this.#hasBegun) await this.tab.activity.begin();
    this.#hasBegun = true;
    const fresh = (frame?.lineage ?? []).filter(({ documentId }) => !this.#watched.has(documentId));
    for (const one of fresh) this.#watched.set(one.documentId, one);
    await Promise.all(fresh.map((one) => one.watch()));
  }

  /** Takes up the action that a dialog interrupted. */
  resume(): void {
    this.#documentBefore = this.tab.seen?.documentId;
    this.tab.activity.isActing = true;
  }

  /** Waits for the work that the action started, and for nothing else. */
  async settle({ expectsEffect = false, ms = SETTLE_MS } = {}): Promise<void> {
    const { activity, connection } = this.tab;
    const { signal } = this.page.context;
    let until = performance.now() + ms;
    const left = (): number => Math.max(0, until - performance.now());
    const isLeaving = (): boolean => activity.stage === 'requested' || activity.stage === 'loading';
    this.#isBusy = false;
    while (!connection.dialog && this.page.tabs.current === this.tab) {
      if (activity.stage !== 'idle') {
        await activity.until(() => !isLeaving(), left(), signal);
        if (!isLeaving()) until = Math.min(until, performance.now() + LOAD_MS);
        await activity.until(() => activity.stage !== 'parsed', left(), signal);
      }
      const frames = await this.#framesToSettle();
      const request = {
        ms: left(),
        expectsEffect:
          expectsEffect && !activity.isBusy(true) && activity.comingPopups + this.page.tabs.popups.length === 0,
      };
      const settled = await Promise.all(
        frames.map((frame): Promise<Settled | undefined> => frame.call('settle', request).catch(ignoringInterruption)),
      );
      if (settled.some((one) => one?.wantsDownload)) await activity.until(() => activity.hasDownload, left(), signal);
      const isLate = settled.some((one) => one?.isLate);
      const isPending = (): boolean => isLeaving() || activity.isBusy(isLate);
      this.#isBusy = isPending() || settled.some((one) => one?.isBusy);
      if (!isPending() || left() === 0) break;
      await activity.until(() => isLeaving() || !activity.isBusy(isLate), left(), signal);
    }
    await activity.until(() => activity.comingPopups === 0, POPUP_MS, signal);
  }

  /** The result: what was done, and what came of it. */
  async report(done: string, { asView = false } = {}): Promise<ToolOutput> {
    const { page, tab } = this;
    const notes = [done, ...(await this.#remarks()), ...tab.activity.failedWrites];
    if (this.#isBusy && !tab.connection.dialog) {
      notes.push(
        tab.activity.stage === 'requested'
          ? 'The next page has not answered yet. Use wait_for.'
          : 'The page was still busy when the wait ended; wait_for can wait longer.',
      );
    }
    if (tab.activity.chooser) notes.push('That asks for a file. Use attach_file on the same element.');
    await this.#followPopup(notes);
    await wake(page);
    try {
      const output = await this.#observe(asView, estimateTokens(notes.join('\n')));
      const navigated = page.tab !== tab || page.tab.seen?.documentId !== this.#documentBefore;
      return { ...output, text: [...notes, output.text].filter(Boolean).join('\n'), navigated };
    } catch (error) {
      const said = (text: string): string => [...notes, text].filter(Boolean).join('\n');
      if (error instanceof DialogOpenError) return { text: said(page.describeDialog()) };
      if (error instanceof UnreadableError && error.kind !== 'error')
        return { text: said(error.message), navigated: true };
      throw Object.assign(error as Error, { message: said(messageOf(error)) });
    }
  }

  [Symbol.dispose](): void {
    this.tab.activity.isActing = false;
    if (this.#watched.size > 0) this.#interceptChoosers(false);
  }

  #observe(asView: boolean, reserved: number): Promise<ToolOutput> {
    const snapshots = new SnapshotManager(this.page);
    // What a site says to a write stays on record.
    if (this.page.context.isUnread && !this.tab.activity.hasWritten) return snapshots.glance();
    return asView ? snapshots.observe({ viewportOnly: true }) : snapshots.changes(reserved);
  }

  /** Only during an action, so that the user's own clicks still open a chooser. */
  #interceptChoosers(enabled: boolean): void {
    const { connection } = this.tab;
    for (const sessionId of connection.isAttached ? [undefined, ...connection.frameSessions] : [])
      connection.send('Page.setInterceptFileChooserDialog', { enabled }, { sessionId }).catch(ignoring(Error));
  }

  /** The frames that were acted in or, after a navigation, the new page. */
  async #framesToSettle(): Promise<Frame[]> {
    const top = await this.page.top().catch(ignoringInterruption);
    if (!top) return [];
    return this.#watched.has(top.documentId) ? [...this.#watched.values()] : [top];
  }

  async #remarks(): Promise<string[]> {
    // A document that was left may lie in the back-forward cache, where it takes a while to be found out.
    const shown = [...this.#watched.values()].filter(({ isPrepared }) => isPrepared);
    const remarks = shown.map((frame) =>
      frame.call('remarks').catch(ignoring(DialogOpenError, PageGoneError, UnreadableError, TimeoutError)),
    );
    return (await Promise.all(remarks)).flatMap((some) => some ?? []).map(defuse);
  }

  async #followPopup(notes: string[]): Promise<void> {
    const { page } = this;
    const popup = page.tabs.popups.pop();
    if (popup === undefined) return;
    await page.tabs.select(popup);
    await untilTab(page, ({ status, url }) => status === 'complete' && Boolean(url), SETTLE_MS);
    notes.push(
      `That opened page ${popup}${page.tabs.current?.id === popup ? `, now the current one; the opener is page ${this.tab.id}` : ''}.`,
    );
    if (await page.top().catch(ignoringInterruption)) await attachIfPossible(page);
  }
}
