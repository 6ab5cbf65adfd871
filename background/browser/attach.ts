// Getting a tab ready to be driven: awake, and with the debugger attached.

import { delay } from '../../shared/abort.ts';
import { say } from '../../shared/call-sentence.ts';
import { DetachedError, ignoring } from './errors.ts';
import type { Page } from './page.ts';

const ATTEMPTS = 5;
const RETRY_MS = 100;
const LOAD_POLL_MS = 10;
const FOREIGN_FRAME =
  'Another extension, such as a password manager, has a frame in this page, and Chrome allows no input while it is there. ' +
  'The page can still be read. Ask the user to close that frame, or to switch the extension off for this site.';

/** For a tab that no debugger watches yet. Resolves to whether the condition came true in time. */
export async function untilTab(page: Page, condition: (tab: chrome.tabs.Tab) => boolean, ms: number): Promise<boolean> {
  const until = performance.now() + ms;
  while (performance.now() < until) {
    const tab = await chrome.tabs.get(page.tab.id).catch(ignoring(Error));
    if (!tab || condition(tab)) return true;
    await delay(LOAD_POLL_MS, page.context.signal);
  }
  return false;
}

/** Notices a tab that has closed, and brings back one that has crashed, or that Chrome has discarded or frozen. */
export async function wake(page: Page): Promise<void> {
  const { current } = page.tabs;
  if (!current) return;
  const tab = await chrome.tabs.get(current.id).catch(ignoring(Error));
  if (!tab) {
    page.tabs.forget(current.id);
    return wake(page);
  }
  page.tabs.front = tab.active ? current.id : undefined;
  if (current.connection.hasCrashed) {
    // A reload could send a form again, so the tab is left blank.
    await chrome.tabs.update(current.id, { url: 'about:blank' });
    await untilTab(page, ({ url, status }) => url === 'about:blank' && status === 'complete', 10_000);
    current.connection.hasCrashed = false;
    current.seen = undefined;
    page.tabs.announceCrash();
  } else if (tab.discarded || tab.status === 'unloaded') {
    // Reloaded in the background, it would have no size and take no input. Showing it for an instant gives it both.
    const [front] = await chrome.tabs.query({ active: true, windowId: tab.windowId });
    await chrome.tabs.update(current.id, { active: true });
    await chrome.tabs.update(front?.id ?? current.id, { active: true });
    await untilTab(page, ({ status, discarded }) => status === 'complete' && !discarded, 10_000);
  } else if (tab.frozen) {
    await current.connection.attach();
    await current.connection.send('Page.setWebLifecycleState', { state: 'active' });
  }
}

/** Looking works without the debugger too, though it then misses dialogs and controls that have only a listener. */
export async function attachIfPossible(page: Page): Promise<void> {
  await page.tab.connection.attach().catch(ignoring(DetachedError));
}

/** Resolves to the error that remains after a few tries. */
async function tryAttaching(page: Page): Promise<DetachedError | undefined> {
  for (let attempt = 1; ; attempt++) {
    try {
      await page.tab.connection.attach();
      return undefined;
    } catch (error) {
      if (!(error instanceof DetachedError)) throw error;
      if (attempt === ATTEMPTS) return error;
      // A password manager's menu goes away with the focus.
      if (attempt === 1 && isForeignFrame(error)) await (await page.top()).call('blur');
      await delay(RETRY_MS, page.context.signal);
    }
  }
}

function isForeignFrame(error: Error): boolean {
  return error.message.includes('different extension');
}

export async function ensureConnection(page: Page): Promise<void> {
  let error = await tryAttaching(page);
  if (error && isForeignFrame(error)) {
    const top = await page.top();
    const action = "Remove another extension's frame, which blocks all input, from the page";
    const answer = await page.context
      .ask({ kind: 'commit', site: top.site, action, shown: say('removeFrame'), values: [] })
      .catch(ignoring(Error));
    if (answer && answer.choice !== 'deny') {
      await top.call('removeForeignFrames');
      error = await tryAttaching(page);
    }
  }
  if (error)
    throw new DetachedError(
      isForeignFrame(error) ? FOREIGN_FRAME : `Errand cannot control this tab (${error.message}). Try new_page.`,
    );
}
