import type { BirpcReturn } from 'birpc';
import contentPath from '../../content/index.ts?script&iife';
import { PAGE_PORT, type PageReply, type PageRequest } from '../../shared/page-protocol.ts';
import { connect, portChannel } from '../../shared/rpc.ts';
import { ignoring } from './errors.ts';

type Link = BirpcReturn<{ answer(request: PageRequest): PageReply }, object>;

/** The content scripts in a tab's current page. A port stays open to each, as opening one costs more than a message. */
export class ContentScripts {
  readonly #links = new Map<string, Link>();
  readonly #loading = new Map<string, Promise<void>>();
  readonly #ports = new Set<chrome.runtime.Port>();

  constructor(private readonly tabId: number) {}

  /** How many documents of the page have had the script. */
  get count(): number {
    return this.#links.size;
  }

  isIn(documentId: string): boolean {
    return this.#links.get(documentId)?.$closed === false;
  }

  /** One injection at a time: a second could land in the next document, which would then answer for this one. */
  load(documentId: string): Promise<void> {
    const loading = this.#loading.get(documentId) ?? this.#load(documentId);
    this.#loading.set(documentId, loading);
    return loading.finally(() => this.#loading.delete(documentId));
  }

  async ask(documentId: string, request: PageRequest): Promise<PageReply> {
    const link = this.#links.get(documentId);
    if (!link) throw new Error('The document is no longer shown.');
    return link.answer(request);
  }

  inject(documentId: string, file: string, world: `${chrome.scripting.ExecutionWorld}`): Promise<unknown> {
    const target = { tabId: this.tabId, documentIds: [documentId] };
    return chrome.scripting.executeScript({ target, files: [file], world, injectImmediately: true });
  }

  /** The ports close with their documents. */
  forgetPage(): void {
    this.#links.clear();
    this.#loading.clear();
  }

  /** The message also reaches the scripts that an earlier life of the worker put there. */
  release(): void {
    chrome.tabs.sendMessage(this.tabId, { method: 'release' }).catch(ignoring(Error));
    for (const port of this.#ports) port.disconnect();
    for (const link of this.#links.values()) link.$close();
  }

  async #load(documentId: string): Promise<void> {
    await this.inject(documentId, contentPath, 'ISOLATED');
    const port = chrome.tabs.connect(this.tabId, { name: PAGE_PORT, documentId });
    this.#ports.add(port);
    port.onDisconnect.addListener(() => {
      // Chrome logs the reason as an error unless it is read.
      void chrome.runtime.lastError;
      this.#ports.delete(port);
    });
    this.#links.set(documentId, connect(portChannel(port), {}));
  }
}
