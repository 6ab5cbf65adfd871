export const thisWindow: Promise<number | undefined> = chrome.windows.getCurrent().then(({ id }) => id);

/** The tab beside this panel, whichever window has the focus. */
export async function activeTabId(): Promise<number | undefined> {
  const [tab] = await chrome.tabs.query({ active: true, windowId: await thisWindow });
  return tab?.id;
}
