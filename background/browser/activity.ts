import type { Protocol } from 'devtools-protocol';
import { abortable } from '../../shared/abort.ts';
import { siteOf } from '../../shared/sites.ts';
import type { BrowserConnection } from './connection.ts';

const AWAITED_REQUESTS = new Set(['Fetch', 'XHR', 'Script', 'Stylesheet']);
const MOST_ENDPOINTS = 1000;

/** A poll asks the same endpoint again, with other numbers at most. */
function endpointOf({ method, url }: Protocol.Network.Request): string {
  return `${method} ${url
    .slice(0, 300)
    .replace(/[?#].*/, '')
    .replace(/\d+/g, '0')}`;
}

/** What the browser is doing for a tab since an action began: navigations, requests and popups. */
export class Activity {
  /** The top frame's navigation. It is `loading` until its document is parsed, and `parsed` until all has loaded. */
  stage: 'idle' | 'requested' | 'loading' | 'parsed' = 'idle';
  /** About the top frame's latest request for a document. */
  documentMethod?: string;
  documentError?: string;
  /** Windows that the page has asked for, and that have not been seen yet. */
  comingPopups = 0;
  hasDownload = false;
  /** A file chooser that the action opened, and that the user was spared. */
  chooser?: { backendNodeId?: number; sessionId?: string };
  isActing = false;
  /** The action made its page send a request other than GET. */
  hasWritten = false;
  /** What went wrong with such requests to the page's own server. Many pages show nothing of it. */
  readonly failedWrites = new Set<string>();
  /** The methods of those requests, by id. */
  readonly #writes = new Map<string, string>();
  #isOnFirstPage = true;
  #topFrameId?: string;
  #documentRequest?: string;
  readonly #frames = new Set<string>();
  /** Pending requests, and whether each is the first to its endpoint. */
  readonly #requests = new Map<string, boolean>();
  /** Endpoints, and whether the page asks them of its own accord. */
  readonly #endpoints = new Map<string, boolean>();
  readonly #askedInAction = new Set<string>();
  #change = Promise.withResolvers<void>();

  constructor(private readonly connection: BrowserConnection) {
    const on: BrowserConnection['on'] = (name, listener) =>
      connection.on(name, (event, sessionId) => {
        listener(event, sessionId);
        this.notify();
      });
    on(
      'Page.frameRequestedNavigation',
      ({ frameId, disposition }) => disposition === 'currentTab' && this.#requested(frameId),
    );
    on('Page.frameStartedNavigating', ({ frameId }) => this.#requested(frameId));
    on('Page.frameNavigated', ({ frame, type }) => {
      if (frame.parentId) return;
      this.#topFrameId = frame.id;
      this.#isOnFirstPage = false;
      this.stage = type === 'BackForwardCacheRestore' ? 'idle' : 'loading';
      for (const stale of [this.#frames, this.#requests, this.#endpoints, this.#askedInAction]) stale.clear();
    });
    on('Page.domContentEventFired', (_, sessionId) => {
      if (!sessionId && this.stage === 'loading') this.stage = 'parsed';
    });
    on('Page.navigatedWithinDocument', ({ frameId, navigationType }) => {
      if (navigationType === 'fragment' && this.stage === 'requested') this.#stopped(frameId);
    });
    on('Page.frameStoppedLoading', ({ frameId }) => this.#stopped(frameId));
    on('Page.downloadWillBegin', ({ frameId }) => {
      this.hasDownload = true;
      this.#stopped(frameId);
    });
    on('Page.fileChooserOpened', ({ backendNodeId }, sessionId) => {
      this.chooser = { backendNodeId, sessionId };
    });
    on('Page.frameDetached', ({ frameId }) => this.#frames.delete(frameId));
    on('Page.windowOpen', () => this.comingPopups++);
    on('Page.javascriptDialogOpening', () => {});
    on('Page.javascriptDialogClosed', ({ result }) => {
      if (!result && this.stage === 'requested') this.stage = 'idle';
    });
    on('Network.requestWillBeSent', (event) => this.#sent(event));
    on('Network.responseReceived', ({ requestId, response }) => {
      if (response.status >= 400) this.#failed(requestId, `HTTP ${response.status}`);
      if (response.mimeType === 'text/event-stream') this.#requests.delete(requestId);
    });
    on('Network.loadingFinished', ({ requestId }) => this.#requests.delete(requestId));
    on('Network.loadingFailed', ({ requestId, errorText, canceled }) => {
      if (!canceled) this.#failed(requestId, errorText);
      this.#requests.delete(requestId);
      if (requestId === this.#documentRequest) this.documentError = errorText;
    });
    on('Inspector.detached', () => {
      this.stage = 'idle';
      this.#frames.clear();
      this.#requests.clear();
    });
  }

  /** Forgets what was going on before. */
  async begin(): Promise<void> {
    if (this.connection.isAttached)
      this.#topFrameId ??= (await this.connection.send('Page.getFrameTree')).frameTree.frame.id;
    this.isActing = true;
    [this.hasWritten, this.#isOnFirstPage] = [false, true];
    this.stage = 'idle';
    this.comingPopups = 0;
    this.chooser = undefined;
    this.hasDownload = false;
    for (const earlier of [this.#frames, this.#requests, this.#askedInAction, this.#writes, this.failedWrites])
      earlier.clear();
  }

  /** The page's tracker knows its own requests better, so only a new endpoint counts unless it came late. */
  isBusy(isTrackerLate: boolean): boolean {
    return this.#frames.size > 0 || this.#requests.values().some((isNew) => isNew || isTrackerLate);
  }

  /** Resolves to whether the condition came true in time. A dialog ends the wait. */
  async until(condition: () => boolean, ms: number, signal: AbortSignal): Promise<boolean> {
    let isOver = false;
    const timer = setTimeout(() => {
      isOver = true;
      this.notify();
    }, ms);
    try {
      while (!(condition() || isOver || this.connection.dialog)) await abortable(this.#change.promise, signal);
      return condition();
    } finally {
      clearTimeout(timer);
    }
  }

  notify(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }

  #requested(frameId: string): void {
    if (frameId === this.#topFrameId) this.stage = 'requested';
    else if (this.stage === 'idle') this.#frames.add(frameId);
  }

  #stopped(frameId: string): void {
    if (frameId === this.#topFrameId) this.stage = 'idle';
    this.#frames.delete(frameId);
  }

  #failed(requestId: string, cause: string): void {
    const method = this.#writes.get(requestId);
    if (method) this.failedWrites.add(`The page sent a ${method} request, which failed (${cause}).`);
  }

  #sent({ requestId, request, documentURL, type = 'Other', frameId }: Protocol.Network.RequestWillBeSentEvent): void {
    if (type === 'Document' && frameId === this.#topFrameId) {
      [this.#documentRequest, this.documentMethod, this.documentError] = [requestId, request.method, undefined];
    }
    const endpoint = endpointOf(request);
    const writes = !['GET', 'HEAD', 'OPTIONS'].includes(request.method) && type !== 'Ping';
    this.hasWritten ||= writes && this.isActing && this.#isOnFirstPage && !this.#endpoints.get(endpoint);
    if (!AWAITED_REQUESTS.has(type)) return;
    const isUnprompted = this.#endpoints.get(endpoint);
    if (this.#endpoints.size >= MOST_ENDPOINTS) this.#endpoints.clear();
    this.#endpoints.set(endpoint, isUnprompted || !this.isActing);
    if (!this.isActing || isUnprompted || this.#askedInAction.has(endpoint)) return;
    this.#askedInAction.add(endpoint);
    if (writes && siteOf(request.url) === siteOf(documentURL)) this.#writes.set(requestId, request.method);
    this.#requests.set(requestId, isUnprompted === undefined);
  }
}
