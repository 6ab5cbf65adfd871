import { delay } from '../../../shared/abort.ts';
import { describeSize, MAX_FILE_BYTES } from '../../../shared/files.ts';
import { unpack } from '../../../shared/packing.ts';
import { saveFile } from '../../storage/files.ts';
import type { BrowserConnection } from '../connection.ts';
import { ignoring } from '../errors.ts';
import type { Page } from '../page.ts';
import { search } from '../targets.ts';
import { defuse } from '../uids.ts';

const FINISH_MS = 5000;
const POLL_MS = 25;
const POPUP_MS = 10_000;

interface Pending {
  url: string;
  at: number;
  /** None for the address of a new window, which may or may not turn out to be a file. */
  name?: string;
  isPosted?: boolean;
  isAnnounced?: boolean;
}

/** The downloads that one tab starts. Those of the user's other tabs are never looked at. */
export class Downloads {
  readonly #pending = new Set<Pending>();
  readonly #claimed = new Set<number>();
  #posted?: string;

  constructor(connection: BrowserConnection) {
    connection.on('Network.requestWillBeSent', ({ type, request }) => {
      if (type === 'Document') this.#posted = request.method === 'GET' ? undefined : request.url;
    });
    connection.on('Page.windowOpen', ({ url }) => void this.#pending.add({ url, at: Date.now() }));
    connection.on('Page.downloadWillBegin', ({ url, suggestedFilename: name }) => {
      for (const guess of this.#pending) if (!guess.name && guess.url === url) this.#pending.delete(guess);
      this.#pending.add({ url, name, at: Date.now(), isPosted: url === this.#posted });
    });
  }

  /** What has become of them. One that is complete is a named file from here on. */
  async report(page: Page): Promise<string[]> {
    const until = Date.now() + FINISH_MS;
    const notes: string[] = [];
    for (const pending of this.#pending) {
      let item = await this.#itemOf(pending);
      const isUnderWay = (): boolean => (item ? item.state === 'in_progress' : pending.name !== undefined);
      while (isUnderWay() && !pending.isAnnounced && Date.now() < until) {
        await delay(POLL_MS, page.context.signal);
        item = await this.#itemOf(pending);
      }
      const name = pending.name ?? item?.filename.split(/[/\\]/).at(-1) ?? '';
      if (item && item.state !== 'in_progress') {
        this.#pending.delete(pending);
        this.#claimed.add(item.id);
        notes.push(await conclude(page, pending, name, item));
      } else if (isUnderWay()) {
        if (!pending.isAnnounced)
          notes.push(
            `The download of ${JSON.stringify(name)} has not finished; the browser may be asking the user. A later result will say how it ends.`,
          );
        pending.isAnnounced = true;
      } else if (Date.now() > pending.at + POPUP_MS) this.#pending.delete(pending);
    }
    return notes.map(defuse);
  }

  async #itemOf({ url, at, name }: Pending): Promise<chrome.downloads.DownloadItem | undefined> {
    const startedAfter = new Date(at - (name ? 2000 : 100)).toISOString();
    const items = await chrome.downloads.search({ startedAfter, orderBy: ['-startTime'] });
    // The browser keeps only the start of a long data address.
    const isFrom = (address: string): boolean =>
      address === url || (address.startsWith('data:') && url.startsWith(address));
    return items.find((item) => !this.#claimed.has(item.id) && (isFrom(item.url) || isFrom(item.finalUrl)));
  }
}

async function madeByPage(page: Page, url: string): Promise<Blob | undefined> {
  if (url.startsWith('data:')) return (await fetch(url)).blob();
  let blob: Blob | undefined;
  await search(page, async (frame) => {
    const sent = await frame.call('madeFile', { url, limit: MAX_FILE_BYTES });
    blob ??= sent && unpack(sent);
    return blob ? { matches: [], total: 0, frames: [] } : frame.call('find', { text: '\0', limit: 0 });
  });
  return blob;
}

async function conclude(
  page: Page,
  { url, isPosted }: Pending,
  name: string,
  item: chrome.downloads.DownloadItem,
): Promise<string> {
  if (item.state === 'interrupted') return `The download of ${JSON.stringify(name)} failed (${item.error}).`;
  const isOnWeb = /^https?:/.test(url);
  const blob = isOnWeb ? undefined : await madeByPage(page, url).catch(ignoring(Error));
  const { run } = page.context;
  const source = { size: item.bytesReceived, url: isOnWeb && !isPosted ? item.finalUrl : undefined };
  await run.store(saveFile(run.conversationId, name, blob ?? new Blob([], { type: item.mime }), source));
  return `The download of ${JSON.stringify(name)} is complete (${describeSize(item.bytesReceived)}).`;
}
