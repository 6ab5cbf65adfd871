import type { Protocol } from 'devtools-protocol';
import { z } from 'zod';
import { NotFoundError, ValidationError } from '../../../shared/errors.ts';
import { siteOf } from '../../../shared/sites.ts';
import type { ToolOutput } from '../../tools/tool.ts';
import { Action } from '../action.ts';
import { attachIfPossible, untilTab } from '../attach.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import type { BrowserConnection } from '../connection.ts';
import { DialogOpenError, ignoring, UnreadableError } from '../errors.ts';
import type { Page } from '../page.ts';

const NAVIGATION_MS = 25_000;
/** A page that never finishes arriving is shown as far as it has come. */
const PARSING_MS = 5000;
const timeoutMs = NAVIGATION_MS + 20_000;

/** Gets leave to load an address, and returns it in full. */
async function permitLoading({ context }: Page, written: string): Promise<string> {
  const typed = written.trim();
  if (typed === 'about:blank') {
    await context.dispatch({ access: 'read', action: 'Open a blank page' });
    return typed;
  }
  const hasScheme = /^(?!localhost:)[a-z][a-z\d+-]*:/i.test(typed);
  const url = hasScheme
    ? typed
    : `${/^(?:localhost|[\d.]+|\[.*\])(?:[:/]|$)/.test(typed) ? 'http' : 'https'}://${typed}`;
  const site = typed.startsWith('/') ? undefined : siteOf(url);
  if (!site)
    throw new ValidationError(
      `${JSON.stringify(written)} is not a full http or https address, and Errand opens no other kind.`,
    );
  const revealed = context.reveal(url, site);
  if (siteOf(revealed) !== site) throw new ValidationError('A secret cannot be part of the host name.');
  await context.dispatch({ site, access: 'read', action: `Open ${url}`, text: url });
  return revealed;
}

/** The debugger cannot attach to the browser's own pages, and must be there before the next page's scripts run. */
async function leaveRestrictedPage(page: Page): Promise<void> {
  await attachIfPossible(page);
  if (page.tab.connection.isAttached) return;
  const { url = '' } = await chrome.tabs.get(page.tab.id);
  if (siteOf(url)) return;
  await chrome.tabs.update(page.tab.id, { url: 'about:blank' });
  await untilTab(page, (tab) => tab.url === 'about:blank' && tab.status === 'complete', PARSING_MS);
  await attachIfPossible(page);
}

/** Starts a navigation, waits for it, and shows where it led. */
async function travel(page: Page, start: () => Promise<unknown>): Promise<ToolOutput> {
  using action = new Action(page);
  const { activity, connection } = action.tab;
  await action.watch();
  if (connection.isAttached) activity.stage = 'requested';
  await start().catch(ignoring(DialogOpenError));
  if (connection.isAttached)
    await activity.until(() => activity.stage !== 'requested', NAVIGATION_MS, page.context.signal);
  else await untilTab(page, ({ status }) => status === 'complete', NAVIGATION_MS);
  await action.settle({ ms: PARSING_MS });
  if (connection.dialog?.type === 'beforeunload') throw new DialogOpenError('The page was not left. ');
  action.tab.seen = undefined;
  await page.top({ ask: true }).catch(ignoring(UnreadableError, DialogOpenError));
  const output = await action.report('');
  // The page is shown all the same: it often explains the error, or asks to sign in.
  if ((page.tab.seen?.httpStatus ?? 0) >= 400) throw new Error(`The server answered with an error.\n${output.text}`);
  return output;
}

/** The addresses that tabs are asking for at present. */
const requested = new Set<string>();

/** Chrome's cache lets one request to an address out at a time, which would make a batch's tabs take turns. */
async function navigate(connection: BrowserConnection, url: string): Promise<Protocol.Page.NavigateResponse> {
  using ending = new DisposableStack();
  if (requested.has(url)) {
    // The page's own files are still to come from the cache.
    const useCache = (): void => {
      stopListening();
      connection.send('Network.setCacheDisabled', { cacheDisabled: false }).catch(ignoring(Error));
    };
    const stopListening = connection.on('Network.requestWillBeSent', ({ type }) => type === 'Document' && useCache());
    ending.defer(useCache);
    await connection.send('Network.setCacheDisabled', { cacheDisabled: true });
  } else {
    requested.add(url);
    ending.defer(() => requested.delete(url));
  }
  return await connection.send('Page.navigate', { url }, { timeoutMs: NAVIGATION_MS });
}

async function load(page: Page, url: string): Promise<ToolOutput> {
  await leaveRestrictedPage(page);
  const { connection, id } = page.tab;
  if (connection.dialog) throw new DialogOpenError();
  return travel(page, async () => {
    if (!connection.isAttached) return chrome.tabs.update(id, { url });
    const { errorText, isDownload } = await navigate(connection, url);
    if (errorText === 'net::ERR_INVALID_AUTH_CREDENTIALS')
      throw new Error(`${url} wants a user name and password in the browser's own prompt. Use ask_user to hand over.`);
    if (!isDownload && errorText && errorText !== 'net::ERR_HTTP_RESPONSE_CODE_FAILURE')
      throw new Error(`${url} did not load (${errorText}). Check the address, or try again later.`);
  });
}

export async function retrace(page: Page, type: 'back' | 'forward' | 'reload'): Promise<ToolOutput> {
  await attachIfPossible(page);
  const { connection, activity, id } = page.tab;
  if (!connection.isAttached) {
    await page.context.dispatch({ access: 'read', action: `Go ${type}` });
    return travel(page, () =>
      ({ back: chrome.tabs.goBack, forward: chrome.tabs.goForward, reload: chrome.tabs.reload })[type](id),
    );
  }
  const { entries, currentIndex } = await connection.send('Page.getNavigationHistory');
  const entry = entries[currentIndex + { back: -1, forward: 1, reload: 0 }[type]];
  if (!entry) throw new NotFoundError(`There is no page to go ${type} to. Use navigate_page with a url.`);
  const site = siteOf(entry.url);
  if (type !== 'reload') {
    await page.context.dispatch({ site, access: 'read', action: `Go ${type}` });
    return travel(page, () => connection.send('Page.navigateToHistoryEntry', { entryId: entry.id }));
  }
  if (activity.documentMethod ? activity.documentMethod === 'POST' : entry.transitionType === 'form_submit') {
    throw new Error(
      'This page is the answer to a form, and reloading could send the form again. Use navigate_page with its url.',
    );
  }
  await page.context.dispatch({ site, access: 'read', action: 'Reload the page' });
  return travel(page, () => connection.send('Page.reload'));
}

const navigatePage = defineBrowserTool({
  name: 'navigate_page',
  description: 'Go to a URL, or back, forward or reload.',
  schema: z.strictObject({ url: z.string().optional(), type: z.enum(['url', 'back', 'forward', 'reload']).optional() }),
  effect: 'idempotent',
  timeoutMs,
  async handler({ url, type = 'url' }, page) {
    if ((type === 'url') !== (url !== undefined))
      throw new ValidationError('Give either url, or type: back, forward or reload.');
    if (type !== 'url') return retrace(page, type);
    const address = await permitLoading(page, url ?? '');
    if (!page.tabs.current) await page.tabs.open();
    return load(page, address);
  },
});

const newPage = defineBrowserTool({
  name: 'new_page',
  description: 'Open a URL in a new tab and work there.',
  schema: z.strictObject({ url: z.string() }),
  effect: 'idempotent',
  timeoutMs,
  async handler({ url }, page) {
    const address = await permitLoading(page, url);
    await page.tabs.open();
    const output = await load(page, address);
    return { ...output, text: `Opened page ${page.tabs.current?.id}.\n${output.text}` };
  },
});

export const navigateTools = [navigatePage, newPage];
