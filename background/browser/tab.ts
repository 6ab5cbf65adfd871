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

  release(): void {
    this.scripts.release();
    this.connection.close();
  }
}
