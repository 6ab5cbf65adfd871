import { NotFoundError } from '../../shared/errors.ts';
import type { Run } from '../runs/run.ts';
import { ignoring } from './errors.ts';
import { Tab } from './tab.ts';

/** The tabs of one run. It keeps to them whatever the user switches to, and never takes the user's focus. */
export class RunTabs {
  /** The current tab has closed, and no result has said so yet. */
  hasLostCurrent = false;
  /** Tabs that pages have opened, and that no result has mentioned yet. */
  popups: number[] = [];
  /** The run's tab that the user was looking at when the last call began, if any. */
  front?: number;
  readonly #tabs = new Map<number, Tab>();
  readonly #openers = new Map<number, number>();
  readonly #news: string[] = [];
  #group?: number;

  constructor(
    private readonly run: Run,
    private readonly ownerOf: (tabId: number) => Run | undefined,
  ) {
    chrome.webNavigation.onCreatedNavigationTarget.addListener(this.#onPopup);
    chrome.tabs.onRemoved.addListener(this.#onRemoved);
    chrome.tabs.onReplaced.addListener(this.#onReplaced);
    run.signal.addEventListener('abort', () => {
      chrome.webNavigation.onCreatedNavigationTarget.removeListener(this.#onPopup);
      chrome.tabs.onRemoved.removeListener(this.#onRemoved);
      chrome.tabs.onReplaced.removeListener(this.#onReplaced);
      for (const tab of this.#tabs.values()) tab.release();
    });
  }

  get current(): Tab | undefined {
    const id = this.run.tabs.current;
    if (id === undefined) return undefined;
    this.run.signal.throwIfAborted();
    const tab =
      this.#tabs.get(id) ??
      new Tab(
        id,
        () => this.run.stop('Stopped from the browser’s debugging bar.'),
        () => this.run.isHandedOver,
      );
    this.#tabs.set(id, tab);
    return tab;
  }

  /** The tabs that are this run's or nobody's, without Errand's own pages. */
  async available(): Promise<(chrome.tabs.Tab & { id: number })[]> {
    const isOurs = ({ url }: chrome.tabs.Tab): boolean => url?.startsWith(chrome.runtime.getURL('')) ?? false;
    return (await chrome.tabs.query({})).flatMap((tab) => {
      const owner = tab.id === undefined ? undefined : this.ownerOf(tab.id);
      return tab.id !== undefined && (owner ? owner === this.run : !isOurs(tab)) ? { ...tab, id: tab.id } : [];
    });
  }

  async open(): Promise<void> {
    const beside = await chrome.tabs.get(this.run.tabs.owned[0] ?? 0).catch(ignoring(Error));
    const { id } = await chrome.tabs
      .create({ url: 'about:blank', active: false, windowId: beside?.windowId })
      .catch(async () => {
        const opened = await chrome.windows.create({ url: 'about:blank', focused: false });
        return opened?.tabs?.[0] ?? { id: undefined };
      });
    if (id === undefined) throw new Error('The browser could not open a tab.');
    await Promise.all([this.select(id), this.#addToGroup(id)]);
  }

  async select(id: number): Promise<void> {
    if ((this.ownerOf(id) ?? this.run) !== this.run)
      throw new NotFoundError('Another task is using that page. Call list_pages.');
    const { tabs } = this.run;
    if (!tabs.owned.includes(id)) tabs.owned.push(id);
    tabs.current = id;
    // What was last seen of it is too far back in the conversation to tell changes against.
    if (this.current) this.current.seen = undefined;
    await this.run.save();
  }

  /** Drops a tab that is closed. If it was the current one, its opener takes over. */
  forget(id: number): void {
    const { tabs } = this.run;
    if (!tabs.owned.includes(id)) return;
    this.#tabs.get(id)?.release();
    this.#tabs.delete(id);
    tabs.owned = tabs.owned.filter((other) => other !== id);
    this.popups = this.popups.filter((other) => other !== id);
    if (tabs.current === id) {
      tabs.current = tabs.owned.find((other) => other === this.#openers.get(id)) ?? tabs.owned.at(-1);
      this.hasLostCurrent = true;
      this.#news.push(`Page ${id} has closed.${tabs.current === undefined ? '' : ` Back on page ${tabs.current}.`}`);
      if (this.current) this.current.seen = undefined;
    }
    this.#openers.delete(id);
    void this.run.save();
  }

  /** What to do about a uid whose document is not in the current tab. */
  adviceFor(documentId: string): string {
    const other = this.#tabs.values().find((tab) => tab !== this.current && tab.scripts.isIn(documentId));
    return other
      ? `It is in page ${other.id}: use select_page first.`
      : 'Use one from the latest result, or take_snapshot.';
  }

  /** A popup that came after its action's result does not take over, as it may be an advertisement. */
  announcePopups(): void {
    for (const id of this.popups.splice(0)) this.#news.push(`The site has opened page ${id}; select_page goes there.`);
  }

  announceCrash(): void {
    this.hasLostCurrent = true;
    this.#news.push(`Page ${this.run.tabs.current} had crashed, and was emptied.`);
  }

  /** What has happened to the tabs that the next result must mention. */
  takeNews(): string[] {
    this.hasLostCurrent = false;
    return this.#news.splice(0);
  }

  /** A group is only for the user's eyes, and some windows cannot have one. */
  async #addToGroup(tabIds: number): Promise<void> {
    const joined = this.#group && (await chrome.tabs.group({ tabIds, groupId: this.#group }).catch(ignoring(Error)));
    if (joined) return;
    try {
      const { windowId } = await chrome.tabs.get(tabIds);
      this.#group = await chrome.tabs.group({ tabIds, createProperties: { windowId } });
      await chrome.tabGroups.update(this.#group, { title: 'Errand', color: 'purple' });
    } catch {
      this.#group = undefined;
    }
  }

  /** Chrome brings a popup to the front even when its opener was in the background. */
  async #keepInBackground(id: number, openerId: number): Promise<void> {
    const [popup, opener] = await Promise.all([chrome.tabs.get(id), chrome.tabs.get(openerId)]);
    if (popup.windowId !== opener.windowId) return;
    const others = (await chrome.tabs.query({ windowId: popup.windowId })).filter((tab) => tab.id !== id);
    const [previous] = others
      .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))
      .filter((tab) => tab.id === this.front || !this.run.tabs.owned.includes(tab.id ?? 0));
    if (popup.active && previous?.id && previous.id !== this.front)
      await chrome.tabs.update(previous.id, { active: true });
    await this.#addToGroup(id);
  }

  readonly #onPopup = ({ sourceTabId, tabId }: { sourceTabId: number; tabId: number }): void => {
    if (!this.run.tabs.owned.includes(sourceTabId) || this.ownerOf(tabId)) return;
    const activity = this.#tabs.get(sourceTabId)?.activity;
    // A tab that the user opens from a page that the run only read is the user's.
    if (!activity || (activity.comingPopups === 0 && !activity.isActing)) return;
    this.run.tabs.owned.push(tabId);
    this.#openers.set(tabId, sourceTabId);
    this.popups.push(tabId);
    activity.comingPopups = Math.max(0, activity.comingPopups - 1);
    activity.notify();
    void this.run.save();
    this.#keepInBackground(tabId, sourceTabId).catch(ignoring(Error));
  };

  readonly #onRemoved = (id: number): void => this.forget(id);

  /** A discarded tab may come back under another id. */
  readonly #onReplaced = (added: number, removed: number): void => {
    const { tabs } = this.run;
    if (!tabs.owned.includes(removed)) return;
    tabs.owned.push(added);
    if (tabs.current === removed) tabs.current = added;
    this.forget(removed);
  };
}
