import { test as base } from '../support/agent.ts';

export { expect } from '../support/fixtures.ts';

/** The uid of the first control whose marker starts with the words. */
export function uidOf(text, words) {
  const markers = [...text.matchAll(/\[(\d+)\]? /g)];
  const uid = markers.find(({ 0: opening, index }) => text.startsWith(words, index + opening.length))?.[1];
  if (!uid) throw new Error(`No control "${words}" in:\n${text}`);
  return uid;
}

/** The argument that names an element by its whole name. */
export const by = (name, more = {}) => ({ target: { name, ...more } });

export const test = base.extend({
  /**
   * Opens an inline page in a new run.
   * `page` is Playwright's view of the same tab, for checking its own state; `out` is the text of its #out.
   */
  visit: async ({ chrome, site, openClient }, use) => {
    await use(async (route, options) => {
      const client = await openClient(options);
      const opening = chrome.waitForEvent('page');
      const seen = await client.call('navigate_page', { url: site.serve(route) });
      const page = await opening;
      return {
        ...client,
        seen,
        page,
        uid: (words) => uidOf(seen, words),
        out: () => page.locator('#out').textContent(),
      };
    });
  },

  /** Loads an inline page, and only then has a new run select it. */
  adopt: async ({ chrome, site, openClient }, use) => {
    await use(async (route) => {
      const client = await openClient();
      const page = await chrome.newPage();
      await page.goto(site.serve(route));
      const { pageId } = (await client.attempt('list_pages')).data.find(({ url }) => url === page.url());
      return { ...client, page, seen: await client.call('select_page', { pageId }) };
    });
  },
});
