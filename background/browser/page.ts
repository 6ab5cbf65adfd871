import type { Trace } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import { siteOf } from '../../shared/sites.ts';
import type { CallContext } from '../tools/tool.ts';
import { ignoring, PageGoneError, UnreadableError } from './errors.ts';
import { Frame } from './frame.ts';
import type { RunTabs } from './run-tabs.ts';
import type { Tab } from './tab.ts';
import { defuse, type Uids } from './uids.ts';

type FrameDetails = chrome.webNavigation.GetAllFrameResultDetails;

/** A frame inside a document: one to read, or the few words that may be said of it. */
export type Subframe = Frame | string;

const BLANK = /^(?:about:blank|$|(?:chrome|edge|brave|vivaldi):\/\/(?:newtab|new-tab-page|startpage)|chrome-search:)/;
const INTRODUCTION_TIMEOUT_MS = 1000;

export function isBlank(url: string): boolean {
  return BLANK.test(url);
}

/** Documents without an address of their own belong to the site that made them. */
function siteWithin(url: string, parentSite?: string): string | undefined {
  return siteOf(url.replace(/^blob:/, '')) ?? (/^(?:about|data|blob):/.test(url) ? parentSite : undefined);
}

/**
 * The run's current page, as one call may see it. This is the only maker of `Frame`s, and all content comes through
 * one, so nothing of a site gets out unless the run may read it.
 */
export class Page {
  /** The elements that this call has named by uid. */
  readonly named: Trace['elements'] = {};

  constructor(
    readonly context: CallContext,
    readonly tabs: RunTabs,
    readonly uids: Uids,
  ) {}

  get tab(): Tab {
    const tab = this.tabs.current;
    if (!tab) throw new UnreadableError('blank', 'No page is open: the tab is blank. Use navigate_page to open one.');
    return tab;
  }

  /** With `ask`, an ungranted site is put to the user. */
  async top({ ask = false } = {}): Promise<Frame> {
    const { tab, context } = this;
    const { url, documentId } = await tab.topDocument();
    const site = siteWithin(url) ?? (url === 'about:blank' ? await this.#siteOfBlank(documentId) : undefined);
    if (!site) {
      const shown = url || ((await chrome.tabs.get(tab.id).catch(ignoring(Error)))?.url ?? '');
      if (isBlank(shown) || siteOf(shown))
        throw new UnreadableError('blank', 'The tab is blank. Use navigate_page to open a page.');
      const kind = `${shown.split(':')[0]}: page`;
      throw new UnreadableError(
        'restricted',
        `The tab shows a ${kind}, and Errand works only on http and https pages. Use navigate_page to open one.`,
      );
    }
    if (context.mayRead(site)) return new Frame(tab, { frameId: 0, documentId, site }, context.signal);
    if (!ask)
      throw new UnreadableError(
        'ungranted',
        `The tab is now on ${site}, which is not granted. Use request_access to see it, or navigate_page to leave.`,
      );
    await context.requestSites([site]);
    return this.top();
  }

  /** The frames that the given elements of a document hold. */
  async subframes(parent: Frame, refs: number[]): Promise<Map<number, Subframe>> {
    const found = new Map<number, Subframe>(refs.map((ref) => [ref, 'still loading, or closed to extensions']));
    if (refs.length === 0) return found;
    const children = (await this.#allFrames()).filter(({ parentDocumentId }) => parentDocumentId === parent.documentId);
    await this.#findHolders(parent, children);
    for (const { frameId, documentId, url } of children) {
      const ref = parent.tab.holders.get(frameId)?.ref;
      const site = siteWithin(url, parent.site);
      if (typeof ref !== 'number' || !found.has(ref) || !site) continue;
      const frame = new Frame(parent.tab, { frameId, documentId, site }, this.context.signal, { frame: parent, ref });
      found.set(ref, this.context.mayRead(site) ? frame : `${site}, not granted; request_access would show it`);
    }
    return found;
  }

  async subframe(parent: Frame, ref: number): Promise<Frame> {
    const frame = (await this.subframes(parent, [ref])).get(ref);
    if (frame instanceof Frame) return frame;
    throw new UnreadableError('ungranted', `That is inside a frame (${frame}).`);
  }

  /** The frame that shows the document now, if any in this tab does. */
  async frameOf(documentId: string): Promise<Frame | undefined> {
    const top = await this.top();
    if (top.documentId === documentId) return top;
    const details = (await this.#allFrames()).find((frame) => frame.documentId === documentId);
    const parent = details?.parentDocumentId && (await this.frameOf(details.parentDocumentId));
    if (!details || !parent) return undefined;
    await this.#findHolders(parent, [details]);
    const ref = parent.tab.holders.get(details.frameId)?.ref;
    const frame = typeof ref === 'number' ? await this.subframe(parent, ref) : undefined;
    return frame?.documentId === documentId ? frame : undefined;
  }

  /** The element that a uid stands for, provided that it still means the same. */
  async element(uid: string): Promise<{ frame: Frame; ref: number }> {
    const address = this.uids.resolve(uid.trim());
    if (!address)
      throw new NotFoundError(
        `There is no uid ${JSON.stringify(uid)}. Use one from the latest result, or take_snapshot.`,
      );
    const frame = await this.frameOf(address.documentId);
    if (!frame)
      throw new NotFoundError(
        `The uid ${uid} is from a page that is no longer the current one. ${this.tabs.adviceFor(address.documentId)}`,
      );
    this.named[uid] = await frame.call('check', address.ref);
    return { frame, ref: address.ref };
  }

  describeDialog(): string {
    const { type = 'alert', message = '', url = '', defaultPrompt } = this.tabs.current?.connection.dialog ?? {};
    if (type === 'beforeunload') {
      return 'The page asks whether to leave, which loses unsaved changes. Use handle_dialog: accept leaves, and dismissing stays.';
    }
    const site = siteWithin(url);
    const text =
      JSON.stringify(defuse(message.slice(0, 2000))) +
      (defaultPrompt ? `, with the default ${JSON.stringify(defaultPrompt)}` : '');
    const words =
      site && this.context.mayRead(site) ? `: ${text}` : ` from ${site ?? 'an unknown site'}, which is not granted`;
    return `The page shows ${type === 'alert' ? 'an' : 'a'} ${type} dialog${words}. Answer it with handle_dialog before anything else.`;
  }

  async #allFrames(): Promise<FrameDetails[]> {
    const frames = await chrome.webNavigation.getAllFrames({ tabId: this.tab.id });
    if (!frames) throw new PageGoneError();
    return frames.filter(({ documentLifecycle }) => documentLifecycle === 'active');
  }

  /** Has each new frame post a token to its parent. That reads nothing, so it needs no grant. */
  async #findHolders(parent: Frame, children: FrameDetails[]): Promise<void> {
    const { holders, id: tabId } = parent.tab;
    const strangers = children.filter(({ frameId }) => holders.get(frameId)?.documentId !== parent.documentId);
    if (strangers.length === 0) return;
    await parent.prepare();
    const posts = strangers.map(async ({ frameId }) => {
      const token = `errand:frame:${crypto.randomUUID()}`;
      const func = (message: string): void => window.parent.postMessage(message, '*');
      const post = () =>
        chrome.scripting.executeScript({
          target: { tabId, frameIds: [frameId] },
          func,
          args: [token],
          injectImmediately: true,
        });
      return (await parent.tab.connection.guard(post, INTRODUCTION_TIMEOUT_MS).catch(ignoring(Error)))
        ? [{ frameId, token }]
        : [];
    });
    const posted = (await Promise.all(posts)).flat();
    const refs = await parent.call(
      'holdersOf',
      posted.map(({ token }) => token),
    );
    posted.forEach(({ frameId }, index) => {
      const ref = refs[index];
      if (typeof ref === 'number') holders.set(frameId, { documentId: parent.documentId, ref });
    });
  }

  /** A popup that its opener writes into keeps the blank address. */
  async #siteOfBlank(documentId: string): Promise<string | undefined> {
    const target = { tabId: this.tab.id, documentIds: [documentId] };
    const ask = () => chrome.scripting.executeScript({ target, func: () => origin, injectImmediately: true });
    const [answer] = (await this.tab.connection.guard(() => ask().catch(ignoring(Error)))) ?? [];
    return siteOf(answer?.result ?? '');
  }
}
