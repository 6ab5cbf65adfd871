import axe from 'axe-core';
import { test as base, expect } from './agent.ts';
import { EXTENSION_URL } from './browser.ts';

export { expect };

/** The last row of all is the live one, which is empty between runs. */
const LAST_ENDING = 'div:nth-last-child(2) > .ending';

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
      const [earlier] = await page.locator(LAST_ENDING).elementHandles();
      await box.fill(text);
      await box.press('Enter');
      await expect(transcript).toBeVisible();
      await expect.poll(() => earlier?.evaluate((ending, last) => ending.matches(last), LAST_ENDING)).toBeFalsy();
    },
    /** Waits until the conversation closes with a run's ending, and returns its words. */
    ending: () => page.locator(LAST_ENDING).filter({ visible: true }).innerText({ timeout: 45_000 }),
    /** Runs axe in light and dark. With SCREENSHOTS set to a directory, it also saves how both look. */
    async expectAccessible(name) {
      await page.evaluate(`globalThis.axe || (() => { ${axe.source} })(); 0`);
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme });
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}.png` });
        const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
        expect
          .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`)))
          .toEqual([]);
      }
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

/** Opens a page of the extension in a browser that the test launched itself. */
export async function extensionPageIn(context) {
  const page = await context.newPage();
  await page.goto(`${EXTENSION_URL}/manifest.json`);
  return page;
}

export const test = base.extend({
  /**
   * The real side panel on a new chat, with the scripted `model` chosen. Only the panel answers questions.
   * `ask` is about the page that was opened last.
   */
  panel: async ({ chrome: context, extensionPage, agent }, use) => {
    agent.answer = () => undefined;
    await extensionPage.evaluate(async () => {
      localStorage.clear();
      const keys = await chrome.storage.session.getKeys();
      await chrome.storage.session.remove(keys.filter((key) => key.startsWith('panel:')));
    });
    await expect.poll(() => agent.api.listRuns()).toEqual([]);
    await use(await openPanel(extensionPage));
    for (const page of context.pages().filter(isPanel)) await drivePanel(page).close();
  },
});
