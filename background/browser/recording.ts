import recorderPath from '../../content/recorder.ts?script&iife';
import type { Entry, Outcome, Step } from '../../shared/entries.ts';
import { ValidationError } from '../../shared/errors.ts';
import { RECORDER_PORT } from '../../shared/page-protocol.ts';
import { Recorded, Timed } from '../../shared/recording.ts';
import { siteOf } from '../../shared/sites.ts';
import type { Run } from '../runs/run.ts';
import { Secrets } from '../tools/secrets.ts';
import { dialogWatcher } from './dialog-watcher.ts';
import { ignoring } from './errors.ts';

/** The user chose where to go, and did not follow a link or send a form. */
const CHOSEN = ['typed', 'auto_bookmark', 'generated', 'keyword'];
/** A later request is the page's own doing. */
const CAUSE_MS = 1000;
const [UID, GOAL_UID] = ['1', '2'];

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
  /** The latest request other than GET, and the step that counts as a commit only because of it. */
  #request?: { at: number; blamed?: Entry<Step> };
  readonly #watchDialogs: (tabId: number) => Promise<void>;

  private constructor(
    private readonly run: Run,
    private readonly secrets: Secrets,
  ) {
    this.#watchDialogs = dialogWatcher(run, (tabId, { type, url, message }, args) => {
      if (type === 'alert') this.#noteAlert(message);
      // The question before leaving comes ahead of a navigation that the user chose, where a replay meets it after.
      if (type !== 'beforeunload' || this.#last?.tool === 'click')
        this.#add(tabId, this.#last?.trace?.to ?? url, 'handle_dialog', args);
    });
  }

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
    await recording.#watchDialogs(tabId);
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
      void this.#watchDialogs(tabId);
      if (this.#blankTabs.delete(tabId)) this.#add(tabId, url, 'new_page', { url });
      else if (CHOSEN.includes(transitionType) || transitionQualifiers.includes('forward_back'))
        this.#add(tabId, url, 'navigate_page', { url });
    });
    on(
      chrome.webRequest.onBeforeRequest,
      ({ tabId, method, timeStamp }: { tabId: number; method: string; timeStamp: number }): undefined => {
        if (!isOwn(tabId) || ['GET', 'HEAD', 'OPTIONS'].includes(method)) return;
        const isCaused = this.#last?.effect === 'write' && timeStamp - this.#last.at < CAUSE_MS;
        this.#request = { at: timeStamp, blamed: isCaused && !this.#last?.commit ? this.#last : undefined };
        if (isCaused) this.#amend({ commit: true });
      },
      { urls: ['<all_urls>'], types: ['main_frame', 'sub_frame', 'xmlhttprequest'] },
    );
    on(chrome.runtime.onConnect, (port: chrome.runtime.Port) => {
      const { id: tabId = -1, url = '' } = port.sender?.tab ?? {};
      if (port.name !== RECORDER_PORT || !isOwn(tabId)) return;
      port.onMessage.addListener((message) => {
        const recorded = Recorded.parse(message);
        if (recorded.tool === 'look') return this.#see(recorded.text, tabId, url);
        this.#take(recorded, tabId, url);
        this.#reassignRequest(Timed.parse(message).at);
      });
      signal.addEventListener('abort', () => port.disconnect());
    });
  }

  #see(text: string, tabId: number, url: string): void {
    const [said] = this.#last?.text.split('\n', 1) ?? [];
    const trace = this.#last?.trace && { ...this.#last.trace, to: url };
    if (tabId === (this.#tabId ?? tabId)) this.#amend({ text: `${said}\nPage: ${url}\n${text}`, trace });
  }

  /** In the words of an action's own result, so that saving reads both alike. */
  #noteAlert(message: string): void {
    const note = ` The page shows an alert dialog: ${JSON.stringify(message)}`;
    this.#amend({ text: this.#last?.text.replace(/$/m, () => note) });
  }

  #take(recorded: Recorded, tabId: number, url: string): void {
    const last = this.#last;
    if (tabId !== (this.#tabId ?? tabId)) this.#add(tabId, url, 'select_page', { pageId: tabId });
    const { tool, element, goal, commit, ...rest } = {
      element: undefined,
      goal: undefined,
      commit: false,
      ...recorded,
    };
    const elements = { ...(element && { [UID]: element }), ...(goal && { [GOAL_UID]: goal }) };
    const args = goal ? { from_uid: UID, to_uid: GOAL_UID } : { ...(element && { uid: UID }), ...rest };
    const isSameField = tool === 'fill' && JSON.stringify(last?.trace?.elements) === JSON.stringify(elements);
    const named = Object.values(elements).map(({ role, name }) => `${role} ${JSON.stringify(name)}`);
    const text = `${tool} ${named.join(' onto ')}`.trim();
    // Some people press every button twice, and a replay must not send twice for that.
    if ('dblClick' in rest && last?.commit) return;
    if (last?.tool === tool && (isSameField || 'dblClick' in rest)) this.#amend({ args });
    else this.#add(tabId, url, tool, args, { commit, text, trace: { from: url, to: url, elements } });
  }

  /** The news of a request can overtake that of the step which made it. */
  #reassignRequest(doneAt: number): void {
    const request = this.#request;
    if (!request || request.at < doneAt || this.#last?.effect !== 'write') return;
    this.#request = undefined;
    if (request.blamed) this.#amend({ commit: false }, request.blamed);
    this.#amend({ commit: true });
  }

  #add(tabId: number, url: string, tool: string, args: object, details?: Partial<Step>): void {
    const effect = tool.endsWith('_page') || tool === 'hover' ? 'idempotent' : 'write';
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

  #amend(change?: Partial<Step>, step = this.#last): void {
    if (!step) return;
    Object.assign(step, change);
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
