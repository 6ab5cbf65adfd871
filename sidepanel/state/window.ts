import { type PanelMemory, panelMemoryKey } from '../../shared/panel-keys.ts';
import { siteOf } from '../../shared/sites.ts';

const thisWindow: Promise<number | undefined> = chrome.windows.getCurrent().then(({ id }) => id);

/** The tab beside this panel, whichever window has the focus. */
async function activeTab(): Promise<chrome.tabs.Tab | undefined> {
  return (await chrome.tabs.query({ active: true, windowId: await thisWindow }))[0];
}

export async function activeTabId(): Promise<number | undefined> {
  return (await activeTab())?.id;
}

/** Tells the address of the tab beside this panel, now and when it changes. Returns a function that stops. */
export function followAddress(listener: (url: string) => void): () => void {
  const tell = (): void => void activeTab().then((tab) => listener(tab?.url ?? ''));
  tell();
  chrome.tabs.onActivated.addListener(tell);
  chrome.tabs.onUpdated.addListener(tell);
  return () => {
    chrome.tabs.onActivated.removeListener(tell);
    chrome.tabs.onUpdated.removeListener(tell);
  };
}

export interface WebTab {
  id: number;
  title: string;
  site: string;
}

/** Those of every window, the latest that was looked at first. */
export async function webTabs(): Promise<WebTab[]> {
  const tabs = (await chrome.tabs.query({})).sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  return tabs.flatMap(({ id, title, url = '' }) => {
    const site = siteOf(url);
    return id !== undefined && site ? { id, site, title: title || site } : [];
  });
}

export const keyOf = async (memory: PanelMemory): Promise<string> => panelMemoryKey(await thisWindow, memory);

/** Keeps a value for the next time that this window's panel opens, until the browser closes. */
export function remember(memory: PanelMemory, value = ''): void {
  void keyOf(memory).then((key) => chrome.storage.session.set({ [key]: value }));
}

export async function recall(memory: PanelMemory): Promise<string | undefined> {
  const key = await keyOf(memory);
  return (await chrome.storage.session.get<Record<string, string>>(key))[key] || undefined;
}

/** Takes each value that a gesture outside the panel leaves for it, the one that opened the panel too. */
export function receive(memory: PanelMemory, take: (value: string) => void): void {
  async function check(): Promise<void> {
    const value = await recall(memory);
    if (!value) return;
    remember(memory);
    take(value);
  }
  void check();
  chrome.storage.session.onChanged.addListener((changes) => {
    if (Object.keys(changes).some((key) => key.endsWith(`:${memory}`))) void check();
  });
}
