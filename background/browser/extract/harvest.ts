import { messageOf } from '../../../shared/errors.ts';
import type { Item } from '../../../shared/list-protocol.ts';
import type { Target } from '../../../shared/page-protocol.ts';
import { Action } from '../action.ts';
import { clickOn } from '../actions/pointer.ts';
import { DialogOpenError, ignoring, PageGoneError } from '../errors.ts';
import type { Frame } from '../frame.ts';
import type { Page } from '../page.ts';
import { type Handle, search, searchUntilFound } from '../targets.ts';

export const HARVEST_MS = 10 * 60_000;
const NEXT_ROWS_MS = 8000;
const NEXT_CONTROL_MS = 300;
const POLL_MS = 100;
const BUSY_ROUNDS = 4;

export interface Plan {
  shape: string;
  selectors: string[];
  isRow(item: Item): boolean;
  limit: number;
  /** `pager` stands for a control that no one name finds on every page: a number or an icon. */
  next?: Target | 'pager';
}

/** Thrown where the list may go on but cannot be followed. Its message is the reason. */
class Halt extends Error {}

/** Collects the items of one list, by scrolling and by following Next. What it has is kept however it ends. */
export class Harvest {
  pages = 1;
  /** By document and id, so that an item that changes replaces itself. */
  readonly #items = new Map<string, Item>();
  readonly #pagesSeen = new Set<string>();
  readonly #until = performance.now() + HARVEST_MS;
  #growsByScrolling = false;
  #nextRole?: string;

  constructor(
    private readonly page: Page,
    private frame: Frame,
    private readonly plan: Plan,
  ) {}

  get items(): Item[] {
    return [...this.#items.values()];
  }

  async run(): Promise<{ complete: boolean; reason: string }> {
    try {
      const { previous } = await this.frame.call('pager', this.plan.shape);
      if (previous) this.#nextRole = 'link';
      await this.#scrollToStart();
      await this.#scrollToEnd();
      this.#pagesSeen.add(fingerprintOf(this.items));
      const reason = await this.#followNext();
      const positions = [...new Set(this.items.flatMap(({ position }) => position ?? []))].sort((a, b) => a - b);
      const gap = positions.find((position, index) => index > 0 && position - 1 !== positions[index - 1]);
      if (gap) throw new Halt(`the page numbers its rows, and some before number ${gap} were never shown`);
      if (previous) throw new Halt(`it began after the first page, as there was a ${JSON.stringify(previous)} link`);
      return { complete: true, reason };
    } catch (error) {
      this.page.context.signal.throwIfAborted();
      const reason = error instanceof DialogOpenError ? this.page.describeDialog() : messageOf(error);
      return { complete: false, reason: reason.replace(/\.$/, '') };
    }
  }

  async #followNext(): Promise<string> {
    const { next } = this.plan;
    for (let control = next && (await this.#findNext(next)); next && control; control = await this.#findNext(next)) {
      this.#checkLimits(0);
      const before = new Set(this.#items.keys());
      await this.#turnPage(control);
      // Most lists are whole as they load, and the first page has shown whether this one is.
      if (this.#growsByScrolling) await this.#scrollToEnd();
      const added = [...this.#items].filter(([key]) => !before.has(key));
      const fingerprint = fingerprintOf(added.map(([, item]) => item));
      if (this.#pagesSeen.has(fingerprint)) {
        for (const [key] of added) this.#items.delete(key);
        throw new Halt('Next led to rows that were already read, which were not added again');
      }
      this.#pagesSeen.add(fingerprint);
      this.pages++;
    }
    const { next: offered, doubt } = await this.frame.call('pager', this.plan.shape);
    if (offered) {
      const control = offered.name ? `a ${JSON.stringify(offered.name)} control` : 'an icon that seems to lead on';
      throw new Halt(`the page has ${control}; pass it as next to go on`);
    }
    if (doubt) throw new Halt(`the page shows ${JSON.stringify(doubt)}, so it may have more pages`);
    return next ? 'the last page has no Next to follow' : 'scrolling brought no more';
  }

  async #findNext(target: Target | 'pager'): Promise<Handle | undefined> {
    if (target === 'pager') {
      const { next } = await this.frame.call('pager', this.plan.shape);
      return next && { frame: this.frame, ref: next.ref };
    }
    const { found, total } = await searchUntilFound(
      this.page,
      (frame) => frame.call('locate', target),
      NEXT_CONTROL_MS,
    );
    // A pager is often drawn both above and below its list.
    if (total > 2) throw new Halt(`${total} controls match next; add near to its target`);
    const control = found.at(-1);
    this.#nextRole ??= control?.role;
    // On the last page, Next often stays as plain text.
    if (!control || control.role !== this.#nextRole) return undefined;
    return (await control.frame.call('leadsNowhere', control.ref)) ? undefined : control;
  }

  async #turnPage(control: Handle): Promise<void> {
    using action = await Action.on(this.page);
    await clickOn(action, control);
    for (const until = performance.now() + NEXT_ROWS_MS; performance.now() < until;) {
      const fresh = await this.#readAfterNext().catch(ignoring(PageGoneError));
      if (fresh?.some(this.plan.isRow)) return this.#keep(fresh);
      await (await this.page.top()).call('nextChange', POLL_MS).catch(ignoring(PageGoneError));
    }
    const { title, httpStatus } = await (await this.page.top()).call('look', { scope: 'view' });
    const shown = `${JSON.stringify(title.slice(0, 80))}${httpStatus >= 400 ? `, HTTP error ${httpStatus}` : ''}`;
    throw new Halt(
      `Next on page ${this.pages} brought no new rows within ${NEXT_ROWS_MS / 1000} s (the tab shows ${shown})`,
    );
  }

  /** Next may have replaced the list's document, or one around it. */
  async #readAfterNext(): Promise<Item[]> {
    const { documentId, holder } = this.frame;
    const same = holder ? await this.page.frameOf(documentId) : await this.page.top();
    if (same) {
      this.frame = same;
      return this.#read('next');
    }
    let fresh: Item[] = [];
    await search(this.page, async (frame) => {
      const items = frame.holder ? await this.#read('next', frame) : [];
      if (items.length > 0) [this.frame, fresh] = [frame, items];
      return frame.call('find', { text: '\0', limit: 0 });
    });
    return fresh;
  }

  async #scrollToStart(): Promise<void> {
    using action = await Action.on(this.page, { needsInput: false });
    await action.watch(this.frame);
    if (await this.#scroll('start')) await action.settle();
    this.#keep(await this.#read('start'));
  }

  async #scrollToEnd(): Promise<void> {
    for (let hasAdvanced = true; hasAdvanced;) {
      const before = this.#items.size;
      using action = await Action.on(this.page, { needsInput: false });
      await action.watch(this.frame);
      const hasMoved = await this.#scrollWhileReady(action);
      for (let round = 1; round === 1 || (action.isBusy && this.#items.size === before); round++) {
        if (round > BUSY_ROUNDS) throw new Halt('the page was still loading after a scroll, and no more rows came');
        await action.settle();
        this.#keep(await this.#read('scroll'));
      }
      this.#growsByScrolling ||= this.#items.size > before;
      hasAdvanced = hasMoved || this.#items.size > before;
    }
  }

  /** A virtual list draws its rows at once, and the timers that it starts need no wait. Returns whether it moved. */
  async #scrollWhileReady(action: Action): Promise<boolean> {
    for (let hasMoved = false; ; hasMoved = true) {
      this.#checkLimits(1);
      if (!(await this.#scroll('more'))) return hasMoved;
      const fresh = await this.#read('scroll');
      this.#keep(fresh);
      // Placeholders all read the same.
      const areRows =
        fresh.length > 1 &&
        fresh.every(this.plan.isRow) &&
        new Set(fresh.map(({ text }) => text)).size === fresh.length;
      if (!areRows || action.tab.activity.isBusy(true)) return true;
    }
  }

  #scroll(to: 'start' | 'more'): Promise<boolean> {
    return this.frame.call('scrollList', { shape: this.plan.shape, to });
  }

  #read(after: 'start' | 'scroll' | 'next', frame = this.frame): Promise<Item[]> {
    return frame.call('readList', { shape: this.plan.shape, selectors: this.plan.selectors, after });
  }

  #keep(items: Item[]): void {
    for (const item of items) this.#items.set(`${this.frame.documentId} ${item.id}`, item);
  }

  #checkLimits(spare: number): void {
    const { limit, isRow } = this.plan;
    if (this.#items.size >= limit + spare && this.items.filter(isRow).length >= limit + spare)
      throw new Halt(`it reached the limit of ${limit} rows`);
    if (performance.now() > this.#until) throw new Halt(`it reached the limit of ${HARVEST_MS / 60_000} minutes`);
  }
}

function fingerprintOf(items: Item[]): string {
  return JSON.stringify(items.map(({ text, cells }) => [text, cells['(title) link']]));
}
