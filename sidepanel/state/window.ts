import { type PanelMemory, panelMemoryKey } from '../../shared/panel-api.ts';

const thisWindow: Promise<number | undefined> = chrome.windows.getCurrent().then(({ id }) => id);

/** The tab beside this panel, whichever window has the focus. */
export async function activeTabId(): Promise<number | undefined> {
  const [tab] = await chrome.tabs.query({ active: true, windowId: await thisWindow });
  return tab?.id;
}

const keyOf = async (memory: PanelMemory): Promise<string> => panelMemoryKey(await thisWindow, memory);

/** Keeps a value for the next time that this window's panel opens, until the browser closes. */
export function remember(memory: PanelMemory, value = ''): void {
  void keyOf(memory).then((key) => chrome.storage.session.set({ [key]: value }));
}

export async function recall(memory: PanelMemory): Promise<string | undefined> {
  const key = await keyOf(memory);
  return (await chrome.storage.session.get<Record<string, string>>(key))[key] || undefined;
}
