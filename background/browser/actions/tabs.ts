import { z } from 'zod';
import { say } from '../../../shared/call-sentence.ts';
import { NotFoundError } from '../../../shared/errors.ts';
import { siteOf } from '../../../shared/sites.ts';
import { attachIfPossible, wake } from '../attach.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { isBlank } from '../page.ts';
import { defuse } from '../uids.ts';
import { getSnapshot } from './look.ts';

const pageId = z.number();

const closePage = defineBrowserTool({
  name: 'close_page',
  description: 'Close a tab, by default the current one.',
  schema: z.strictObject({ pageId: pageId.optional() }),
  effect: 'idempotent',
  async handler({ pageId: id }, page) {
    const { context, tabs } = page;
    const { owned, current } = context.run.tabs;
    if (id !== undefined && !owned.includes(id))
      throw new NotFoundError(`Page ${id} is not one of this task's. Call list_pages.`);
    await context.dispatch({ access: 'act', action: 'Close a tab', shown: say('closeTab') });
    // It is made current first, so that a question about unsaved changes can be answered.
    if (id !== undefined && id !== current) await tabs.select(id);
    await attachIfPossible(page);
    const { connection, id: closing } = page.tab;
    await connection.guard(() => chrome.tabs.remove(closing));
    tabs.forget(closing);
    if (current !== undefined && current !== closing) {
      tabs.takeNews();
      await tabs.select(current);
      return { text: `Closed page ${closing}.` };
    }
    await wake(page);
    return { ...(await getSnapshot(page, { ask: false })), navigated: true };
  },
});

const listPages = defineBrowserTool({
  name: 'list_pages',
  description: 'List open tabs.',
  schema: z.strictObject({}),
  effect: 'read',
  async handler(_, { context, tabs }) {
    const { owned, current } = context.run.tabs;
    const all = await tabs.available();
    const pages = all.flatMap(({ id, url = '', title = '' }) => {
      const site = siteOf(url);
      const entry = { pageId: id, current: id === current };
      if (site && context.mayRead(site)) return { ...entry, title: defuse(title), url };
      if (!owned.includes(id)) return [];
      return { ...entry, title: site ? 'not granted' : isBlank(url) ? 'blank' : 'restricted', url: site ?? '' };
    });
    const lines = pages.map(
      (one) =>
        `${one.pageId}${one.current ? ' (current)' : ''}: ${one.title}${one.url && ` <${one.url.slice(0, 200)}>`}`,
    );
    const hidden = all.filter(({ url = '' }) => siteOf(url)).length > pages.filter(({ url }) => url).length;
    return {
      text: [
        ...lines,
        lines.length === 0 && 'No pages are open.',
        hidden && '(Tabs on sites that are not granted are left out.)',
      ]
        .filter(Boolean)
        .join('\n'),
      data: pages,
    };
  },
});

const selectPage = defineBrowserTool({
  name: 'select_page',
  description: 'Work in another tab.',
  schema: z.strictObject({ pageId }),
  effect: 'idempotent',
  async handler({ pageId: id }, page) {
    const { context, tabs } = page;
    const tab = (await tabs.available()).find((candidate) => candidate.id === id);
    const site = siteOf(tab?.url ?? '');
    if (!tab || !(site || context.run.tabs.owned.includes(id)))
      throw new NotFoundError(`There is no page ${id} for this task. Call list_pages.`);
    await context.dispatch({ site, access: 'read', action: 'Switch to a tab' });
    await tabs.select(id);
    await wake(page);
    return { ...(await getSnapshot(page)), navigated: true };
  },
});

export const tabTools = [closePage, listPages, selectPage];
