import type { Protocol } from 'devtools-protocol';
import type { BrowserConnection } from '../connection.ts';

const MOST_REQUESTS = 1000;

export interface Exchange {
  id: number;
  sessionId?: string;
  sent: Pick<Protocol.Network.RequestWillBeSentEvent, 'requestId' | 'loaderId' | 'documentURL' | 'type' | 'timestamp'>;
  request: Pick<Protocol.Network.Request, 'method' | 'url' | 'headers' | 'hasPostData'>;
  response?: Pick<Protocol.Network.Response, 'status' | 'headers' | 'mimeType'>;
  isRedirect?: boolean;
  error?: string;
  ms?: number;
}

let nextId = 1;

/** The requests of a tab's current page. Bodies stay in the browser until one is asked for. */
export class NetworkLog {
  exchanges: Exchange[] = [];
  dropped = 0;
  /** Whether the debugger was there when the page began to load. */
  hasSeenLoad = false;

  constructor(connection: BrowserConnection, isPrivate: () => boolean) {
    const latest = (id: string): Exchange | undefined => this.exchanges.findLast(({ sent }) => sent.requestId === id);
    const update = (id: string, change: (exchange: Exchange) => Partial<Exchange>): void => {
      const exchange = latest(id);
      if (exchange) Object.assign(exchange, change(exchange));
    };
    const summary = ({ status, headers, mimeType }: Protocol.Network.Response): Exchange['response'] => ({
      status,
      headers,
      mimeType,
    });
    connection.on('Network.requestWillBeSent', (event, sessionId) => {
      const { requestId, loaderId, documentURL, type, timestamp, redirectResponse } = event;
      const { method, url, headers, hasPostData } = event.request;
      if (!url.startsWith('http') || isPrivate()) return;
      if (redirectResponse)
        update(requestId, ({ sent }) => ({
          response: summary(redirectResponse),
          isRedirect: true,
          ms: (timestamp - sent.timestamp) * 1000,
        }));
      const sent = { requestId, loaderId, documentURL, type, timestamp };
      if (
        this.exchanges.push({ id: nextId++, sessionId, sent, request: { method, url, headers, hasPostData } }) <=
        MOST_REQUESTS
      )
        return;
      this.exchanges.shift();
      this.dropped++;
    });
    connection.on('Network.responseReceived', ({ requestId, response }) =>
      update(requestId, () => ({ response: summary(response) })),
    );
    connection.on('Network.loadingFinished', ({ requestId, timestamp }, sessionId) =>
      update(requestId, ({ sent }) => ({ sessionId, ms: (timestamp - sent.timestamp) * 1000 })),
    );
    connection.on('Network.loadingFailed', ({ requestId, errorText, corsErrorStatus, blockedReason }) =>
      update(requestId, () => ({
        error: [errorText, corsErrorStatus?.corsError, blockedReason].filter(Boolean).join(', '),
      })),
    );
    connection.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.exchanges = this.exchanges.filter(({ sent }) => sent.loaderId === frame.loaderId);
      [this.dropped, this.hasSeenLoad] = [0, this.exchanges.length > 0];
    });
    connection.on('Inspector.detached', () => {
      this.hasSeenLoad = false;
    });
  }
}
