import { Activity } from './activity.ts';
import type { Seen } from './changes.ts';
import { BrowserConnection } from './connection.ts';
import { ContentScripts } from './content-scripts.ts';
import { Downloads } from './files/downloads.ts';
import { ConsoleLog } from './inspect/console-log.ts';
import { NetworkLog } from './inspect/network-log.ts';
import { Tracer } from './inspect/tracer.ts';
import { ListenerScout } from './listeners.ts';
import type { Document } from './reading/document.ts';

/** Its `url` is good for the site, and may lag behind a change of route. */
type TopDocument = { url: string; documentId: string };

/** What a run keeps about one of its tabs. All of it can be lost with the worker and found out again. */
export class Tab {
  readonly connection: BrowserConnection;
  readonly activity: Activity;
  readonly scripts: ContentScripts;
  readonly listeners: ListenerScout;
  readonly downloads: Downloads;
  readonly network: NetworkLog;
  readonly console: ConsoleLog;
  readonly tracer: Tracer;
  /** For the frames of the current page: the parent document, and the ref of the element there that holds the frame. */
  readonly holders = new Map<number, { documentId: string; ref: number }>();
  /** The last observation, against which changes are told. */
  seen?: Seen;
  /** The PDF that it shows, kept between the reads of its parts. */
  pdf?: { documentId: string; document: Document };
  #top?: TopDocument;

  constructor(
    readonly id: number,
    onCancel: () => void,
    isPrivate: () => boolean,
  ) {
    this.connection = new BrowserConnection(id, onCancel);
    this.activity = new Activity(this.connection);
    this.scripts = new ContentScripts(id);
    this.listeners = new ListenerScout(this.connection);
    this.downloads = new Downloads(this.connection);
    this.network = new NetworkLog(this.connection, isPrivate);
    this.console = new ConsoleLog(this.connection);
    this.tracer = new Tracer(this.connection);
    this.connection.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.holders.clear();
      this.scripts.forgetPage();
    });
  }

  /** While the debugger would tell of a navigation and the page's port is open, Chrome need not be asked again. */
  async topDocument(): Promise<TopDocument> {
    if (this.#top && this.connection.isAttached && this.scripts.isIn(this.#top.documentId)) return this.#top;
    const { url = '', documentId = '' } = (await chrome.webNavigation.getFrame({ tabId: this.id, frameId: 0 })) ?? {};
    this.#top = { url, documentId };
    return this.#top;
  }

  release(): void {
    this.scripts.release();
    this.connection.close();
  }
}
