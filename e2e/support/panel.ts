import { PANEL_PORT } from '../../shared/panel-api.ts';
import { connectToWorker } from './browser.ts';
import { test as base, expect } from './fixtures.ts';

export { expect };

export const isPanel = (page) => page.url().includes('/sidepanel/');

/** Drives a side panel as a user does. */
export function drivePanel(page) {
  const box = page.getByRole('textbox', { name: 'Message' });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const transcript = page.getByRole('region', { name: 'Conversation' });
  return {
    page,
    box,
    button,
    transcript,
    /** Sends a task about the tab that is in front. */
    async ask(text) {
      await box.fill(text);
      await box.press('Enter');
      await expect(transcript.getByText(text).last()).toBeVisible();
    },
    /** Waits until no run is going on in the open conversation, and returns the words of the last ending. */
    async ending() {
      await expect(button('Send')).toBeVisible({ timeout: 45_000 });
      return transcript.locator('.ending').last().innerText();
    },
    async close() {
      await Promise.all([page.waitForEvent('close'), page.evaluate(() => void setTimeout(close))]);
    },
  };
}

/** Opens the real side panel from a page of the extension, in that page's window unless another is given. */
export async function openPanel(extensionPage, windowId?) {
  const context = extensionPage.context();
  const before = new Set(context.pages());
  const id = windowId ?? (await extensionPage.evaluate(async () => (await chrome.windows.getCurrent()).id));
  await extensionPage.evaluate((windowId) => chrome.sidePanel.open({ windowId }), id);
  const opened = () => context.pages().find((page) => isPanel(page) && !before.has(page));
  await expect.poll(opened, { intervals: [20] }).toBeDefined();
  return drivePanel(opened());
}

export const test = base.extend({
  /** The requests that the panel can make, for setting a test up. */
  worker: async ({ extensionPage }, use) => use(await connectToWorker(extensionPage, PANEL_PORT)),

  /**
   * Opens the real side panel on a new chat. Choose the model first, or it opens on the setup screen.
   * Afterwards, runs are stopped and panels closed.
   */
  openPanel: async ({ chrome: context, extensionPage }, use) => {
    await extensionPage.evaluate(async () => {
      localStorage.clear();
      const keys = await chrome.storage.session.getKeys();
      await chrome.storage.session.remove(keys.filter((key) => key.startsWith('conversation:')));
    });
    await use((windowId?) => openPanel(extensionPage, windowId));
    const api = await connectToWorker(extensionPage, PANEL_PORT);
    for (const { runId } of await api.listRuns()) await api.stop({ runId });
    await expect.poll(() => api.listRuns()).toEqual([]);
    for (const page of context.pages().filter(isPanel)) await drivePanel(page).close();
  },
});
