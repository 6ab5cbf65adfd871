import recorderPath from '../../content/recorder.ts?script&iife';
import type { Entry, Outcome, Step } from '../../shared/entries.ts';
import { ValidationError } from '../../shared/errors.ts';
import { RECORDER_PORT } from '../../shared/page-protocol.ts';
import { Recorded } from '../../shared/recording.ts';
import { siteOf } from '../../shared/sites.ts';
import type { Run } from '../runs/run.ts';
import { Secrets } from '../tools/secrets.ts';
import { ignoring } from './errors.ts';

/** The user chose where to go, and did not follow a link or send a form. */
const CHOSEN = ['typed', 'auto_bookmark', 'generated', 'keyword'];
/** A later request is the page's own doing. */
const CAUSE_MS = 1000;
const UID = '1';

interface ChromeEvent<Listener> {
  addListener(listener: Listener, ...filters: never[]): void;
  removeListener(listener: Listener): void;
}

/** Writes what the user does in a run's tabs as that run's steps, so that they are saved as the agent's would be. */
export class Recording {
  #last?: Entry<Step>;
  /** The tab of the last step, unless the page itself has since moved the work to another. */
  #tabId?: number;
  /** Tabs that the user opened, and has yet to load a page in. */
  readonly #blankTabs = new Set<number>();

  private constructor(
    private readonly run: Run,
    private readonly secrets: Secrets,
  ) {}

  /** Records until the run is stopped. */
  static async of(run: Run): Promise<Outcome> {
    const tabId = run.tabs.current ?? 0;
    const { url = '' } = await chrome.tabs.get(tabId).catch(() => ({ url: '' }));
    if (!siteOf(url))
      throw new ValidationError('Open the web page where the job starts, in a tab that no task is using.');
    const recording = new Recording(run, await Secrets.of(run));
    const stopped = new Promise((resolve) => run.signal.addEventListener('abort', resolve));
    recording.#listen();
    recording.#add(tabId, url, 'navigate_page', { url });
    await inject({ tabId, allFrames: true });
    if (!run.signal.aborted) await stopped;
    return { status: 'done', text: '' };
  }

  #listen(): void {
    const { tabs, signal } = this.run;
    const on = <Listener>(event: ChromeEvent<Listener>, listener: Listener, ...filters: object[]): void => {
      event.addListener(listener, ...(filters as never[]));
      signal.addEventListener('abort', () => event.removeListener(listener));
    };
    const isOwn = (tabId = -1): boolean => tabs.owned.includes(tabId);

    on(chrome.tabs.onCreated, ({ id = -1, active, openerTabId }: chrome.tabs.Tab) => {
      if (!active && !isOwn(openerTabId)) return;
      tabs.owned.push(id);
      this.#blankTabs.add(id);
    });
    on(
      chrome.webNavigation.onCreatedNavigationTarget,
      ({ sourceTabId, tabId }: { sourceTabId: number; tabId: number }) => {
        if (!isOwn(sourceTabId)) return;
        tabs.owned.push(tabId);
        this.#blankTabs.delete(tabId);
        this.#tabId = tabId;
      },
    );
    on(chrome.tabs.onRemoved, (tabId: number) => {
      if (tabId === this.#tabId) this.#tabId = undefined;
    });
    on(chrome.webNavigation.onCommitted, (navigation: chrome.webNavigation.WebNavigationTransitionCallbackDetails) => {
      const { tabId, frameId, url, transitionType, transitionQualifiers } = navigation;
      if (!isOwn(tabId)) return;
      void inject({ tabId, frameIds: [frameId] });
      if (frameId !== 0 || !siteOf(url)) return;
      if (this.#blankTabs.delete(tabId)) this.#add(tabId, url, 'new_page', { url });
      else if (CHOSEN.includes(transitionType) || transitionQualifiers.includes('forward_back'))
        this.#add(tabId, url, 'navigate_page', { url });
    });
    on(
      chrome.webRequest.onBeforeRequest,
      ({ tabId, method }: { tabId: number; method: string }): undefined => {
        const isCaused = this.#last?.effect === 'write' && Date.now() - this.#last.at < CAUSE_MS;
        if (isOwn(tabId) && isCaused && !['GET', 'HEAD', 'OPTIONS'].includes(method)) this.#amend({ commit: true });
      },
      { urls: ['<all_urls>'], types: ['main_frame', 'sub_frame', 'xmlhttprequest'] },
    );
    on(chrome.runtime.onConnect, (port: chrome.runtime.Port) => {
      const { id: tabId = -1, url = '' } = port.sender?.tab ?? {};
      if (port.name !== RECORDER_PORT || !isOwn(tabId)) return;
      port.onMessage.addListener((message) => this.#take(Recorded.parse(message), tabId, url));
      signal.addEventListener('abort', () => port.disconnect());
    });
  }

  #take(recorded: Recorded, tabId: number, url: string): void {
    const last = this.#last;
    if (recorded.tool === 'look') {
      const [said] = last?.text.split('\n', 1) ?? [];
      const trace = last?.trace && { ...last.trace, to: url };
      if (tabId === (this.#tabId ?? tabId)) this.#amend({ text: `${said}\nPage: ${url}\n${recorded.text}`, trace });
      return;
    }
    if (tabId !== (this.#tabId ?? tabId)) this.#add(tabId, url, 'select_page', { pageId: tabId });
    const { tool, element, commit = false, ...args } = { element: undefined, commit: false, ...recorded };
    const isSameField =
      tool === 'fill' && last?.tool === tool && JSON.stringify(last.trace?.elements[UID]) === JSON.stringify(element);
    if (isSameField) this.#amend({ args: { uid: UID, ...args } });
    else if (element)
      this.#add(
        tabId,
        url,
        tool,
        { uid: UID, ...args },
        {
          commit,
          text: `${tool} ${element.role} ${JSON.stringify(element.name)}`,
          trace: { from: url, to: url, elements: { [UID]: element } },
        },
      );
    else this.#add(tabId, url, tool, args, { commit });
  }

  #add(tabId: number, url: string, tool: string, args: object, details?: Partial<Step>): void {
    const effect = tool.endsWith('_page') ? 'idempotent' : 'write';
    const trace = { from: url, to: url, elements: {} };
    this.#tabId = tabId;
    this.#last = this.run.place<Step>({
      type: 'step',
      tool,
      args,
      effect,
      status: 'done',
      sent: true,
      commit: false,
      text: tool,
      ms: 0,
      trace,
    });
    this.#amend(details);
  }

  #amend(change?: Partial<Step>): void {
    if (!this.#last) return;
    const step = Object.assign(this.#last, change);
    const { args, text, trace } = step;
    void this.run.write({ ...step, ...this.secrets.redact({ args, text, trace }) });
  }
}

/** Some frames, such as the browser's own pages, take no script. */
async function inject(target: chrome.scripting.InjectionTarget): Promise<void> {
  await chrome.scripting
    .executeScript({ target, files: [recorderPath], injectImmediately: true })
    .catch(ignoring(Error));
}
