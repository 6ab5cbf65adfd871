import { abortable } from '../../shared/abort.ts';
import { UnknownOutcomeError } from '../../shared/errors.ts';
import type { Run } from '../runs/run.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import type { InstancePool } from '../tools/stateful/instance-pool.ts';
import { type CallContext, defineTool, type Tool, type ToolOutput } from '../tools/tool.ts';
import { BrowserActions } from './actions/index.ts';
import { replayLooks } from './actions/replay.ts';
import { wake } from './attach.ts';
import type { BrowserTool } from './browser-tool.ts';
import { BrowserConnection } from './connection.ts';
import { DialogOpenError, ignoring } from './errors.ts';
import { Page } from './page.ts';
import type { Reader } from './reading/answer.ts';
import { RunTabs } from './run-tabs.ts';
import { Uids } from './uids.ts';

interface RunState {
  tabs: RunTabs;
  uids: Uids;
  /** A tab has one pointer and one focus, so a run's calls take turns. */
  lastCall: Promise<unknown>;
}

/** The browser's tools, and what each run has open in it. */
export class BrowserControlManager {
  readonly #states = new WeakMap<Run, RunState>();

  readonly tools: Tool[];
  readonly replayLooks = Object.fromEntries(
    Object.entries(replayLooks).map(([name, tool]) => [name, this.#bind(tool)]),
  ) as Record<keyof typeof replayLooks, Tool>;

  constructor(
    private readonly runs: RunRegistry,
    tables: InstancePool,
    reader: Reader,
  ) {
    this.tools = BrowserActions(tables, reader).map((tool) => this.#bind(tool));
  }

  /** Call once the runs that outlived the worker have been taken up. */
  detachOrphans(): Promise<void> {
    return BrowserConnection.detachOrphans((tabId) => this.runs.ownerOf(tabId) !== undefined);
  }

  execute(tool: BrowserTool, args: unknown, context: CallContext): Promise<ToolOutput> {
    const state = this.#stateOf(context.run);
    const call = state.lastCall.then(() => this.#perform(tool, args, new Page(context, state.tabs, state.uids)));
    // A cancelled call may still wait for a page that never loads, and must not hold up the next.
    const turn = state.lastCall.then(() => abortable(call, context.signal));
    state.lastCall = turn.catch(ignoring(Error, DOMException));
    return call;
  }

  #bind(tool: BrowserTool): Tool {
    return defineTool({ ...tool, dispatches: true, handler: (args, context) => this.execute(tool, args, context) });
  }

  async #perform(tool: BrowserTool, args: unknown, page: Page): Promise<ToolOutput> {
    const { tabs, uids, context } = page;
    const withNews = (text: string): string => [...tabs.takeNews(), text].join('\n');
    context.signal.throwIfAborted();
    const tab = tabs.current;
    const from = tab?.seen?.url;
    if (tab) tab.activity.hasWritten = false;
    try {
      await wake(page);
      tabs.announcePopups();
      // A key or a point was meant for the page that has closed, and must not land on another.
      if (tool.isBlind && tabs.hasLostCurrent)
        throw new Error('Nothing was done. Call take_snapshot to see where things stand.');
      const output = await tool.handler(args, page);
      const downloads = (await (tab ?? tabs.current)?.downloads.report(page)) ?? [];
      const to = tabs.current?.seen?.url;
      return {
        ...output,
        navigated: output.navigated || tabs.hasLostCurrent || undefined,
        text: withNews([...downloads, output.text].join('\n')),
        trace: { from: from ?? to, to, elements: page.named },
      };
    } catch (error) {
      if (error instanceof DialogOpenError) error.message += page.describeDialog();
      if (!(error instanceof Error) || error instanceof DOMException) throw error;
      error.message = withNews(error.message);
      // Whatever the call had sent by then, its answer went with the tab.
      const isLost = tab && (tab.connection.hasCrashed || !context.run.tabs.owned.includes(tab.id));
      throw isLost ? new UnknownOutcomeError(error.message) : error;
    } finally {
      if (tool.effect === 'write' && tab?.activity.hasWritten) context.noteCommit();
      if (uids.isDirty) {
        uids.isDirty = false;
        await context.run.save();
      }
    }
  }

  #stateOf(run: Run): RunState {
    let state = this.#states.get(run);
    if (!state) {
      run.record.uids ??= { next: 1, ranges: [] };
      const tabs = new RunTabs(run, (tabId) => this.runs.ownerOf(tabId));
      state = { tabs, uids: new Uids(run.record.uids), lastCall: Promise.resolve() };
      this.#states.set(run, state);
    }
    return state;
  }
}
