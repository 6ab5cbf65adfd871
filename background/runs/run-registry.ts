import { NotFoundError } from '../../shared/errors.ts';
import { applyEvent, type LiveRun, type RunEvent } from '../../shared/events.ts';
import type { HistoryManager } from '../storage/history-manager.ts';
import { nextSeq } from '../storage/journal.ts';
import type { Grants, RunRecord, Tabs } from '../storage/run-records.ts';
import { lastRunOf } from '../storage/run-records.ts';
import { Branch } from './branch.ts';
import { Run } from './run.ts';

/** Chrome ends a worker after 30 s without an extension API call, even in the middle of a stream. */
const KEEP_ALIVE_MS = 20_000;

const NO_GRANTS: Grants = {
  sites: [],
  endpoints: [],
  readAnySite: false,
  readSites: [],
  carrySites: [],
  controls: [],
  confirmAll: false,
  trustedSites: [],
};

export interface RunStart
  extends Pick<RunRecord, 'kind' | 'chat' | 'client' | 'thread' | 'userPage' | 'usage' | 'earlierMs'> {
  title: string;
  conversationId?: string;
  tabId?: number;
  /** The conversation's last run, whose tabs are taken over. */
  after?: RunRecord;
  grants?: Partial<Grants>;
}

/** The runs that are going on now. */
export class RunRegistry {
  live: LiveRun[] = [];
  readonly #runs = new Map<string, Run>();
  readonly #listeners = new Set<(event: RunEvent) => void>();
  #keepAlive?: ReturnType<typeof setInterval>;
  readonly #browserSession = identifyBrowserSession();

  constructor(private readonly historyManager: HistoryManager) {}

  /** The caller gives the run its work with `perform`. */
  async start({ title, conversationId = crypto.randomUUID(), tabId, after, grants, ...rest }: RunStart): Promise<Run> {
    const inherited = after && (await this.isOfThisBrowser(after)) ? after.tabs : { owned: [] };
    const userPage = rest.userPage ?? after?.userPage;
    const run = await this.takeUp({
      ...rest,
      id: crypto.randomUUID(),
      conversationId,
      state: 'running',
      startedAt: Date.now(),
      browserSession: await this.#browserSession,
      tabs: tabsFor(tabId, inherited, userPage === after?.userPage),
      userPage,
      grants: structuredClone({ ...NO_GRANTS, ...grants }),
      uids: (await lastRunOf(conversationId))?.uids,
    });
    await run.store(this.historyManager.touch(conversationId, rest.kind, title));
    return run;
  }

  /** Brings a record to life, without the tabs that are gone or that another run owns. */
  async takeUp(record: RunRecord): Promise<Run> {
    const [browserSession, seq] = await Promise.all([this.#browserSession, nextSeq(record.conversationId)]);
    if (this.inConversation(record.conversationId)) throw new Error('This conversation is busy. Stop its task first.');
    const owned = record.tabs.owned.filter((tab) => record.browserSession === browserSession && !this.ownerOf(tab));
    const tabs = { owned, current: owned.find((tab) => tab === record.tabs.current) };
    const run = new Run({ ...record, browserSession, tabs }, seq, (event) => this.#publish(event));
    this.#runs.set(run.id, run);
    this.#keepAlive ??= setInterval(() => chrome.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
    run.emit({
      type: 'started',
      kind: record.kind,
      client: record.client,
      canTakeOver: record.chat?.enableBrowserControl,
    });
    await run.save();
    return run;
  }

  /** `saved` is where an earlier life of the same branch was. */
  branch(trunk: Run, saved?: Pick<RunRecord, 'tabs' | 'browserSession'>): Branch {
    const isValid = saved?.browserSession === trunk.record.browserSession;
    const branch = new Branch(trunk, isValid ? structuredClone(saved.tabs) : { owned: [] });
    if (branch.signal.aborted) return branch;
    this.#runs.set(branch.id, branch);
    branch.signal.addEventListener('abort', () => this.#runs.delete(branch.id));
    return branch;
  }

  /** False once the browser has been restarted. */
  async isOfThisBrowser(record: RunRecord): Promise<boolean> {
    return record.browserSession === (await this.#browserSession);
  }

  find(runId: string): Run | undefined {
    return this.#runs.get(runId);
  }

  get(runId: string): Run {
    const run = this.find(runId);
    if (!run) throw new NotFoundError('That run has ended.');
    return run;
  }

  inConversation(conversationId: string): Run | undefined {
    return [...this.#runs.values()].find((run) => run.conversationId === conversationId);
  }

  ownerOf(tabId: number): Run | undefined {
    return [...this.#runs.values()].find((run) => !run.signal.aborted && run.tabs.owned.includes(tabId));
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: RunEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #publish(event: RunEvent): void {
    this.live = applyEvent(this.live, event);
    if (event.type === 'entry' && event.entry.type === 'end') this.#runs.delete(event.runId);
    if (this.#runs.size === 0) {
      clearInterval(this.#keepAlive);
      this.#keepAlive = undefined;
    }
    for (const listener of this.#listeners) listener(event);
  }
}

/** A user who has not left the tab where they last asked, nor its page, means the tab that the last run ended on. */
function tabsFor(tabId: number | undefined, inherited: Tabs, isSamePage: boolean): Tabs {
  const hasStayed = isSamePage && tabId === inherited.owned[0];
  if (tabId === undefined || (hasStayed && inherited.current !== undefined)) return inherited;
  return { current: tabId, owned: [...new Set([tabId, ...inherited.owned])] };
}

/** Session storage outlives the worker, and not the browser. */
async function identifyBrowserSession(): Promise<string> {
  const { browserSession } = await chrome.storage.session.get({ browserSession: crypto.randomUUID() });
  await chrome.storage.session.set({ browserSession });
  return String(browserSession);
}
