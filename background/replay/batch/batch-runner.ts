import { AFRESH, type Batch, type BatchRow } from '../../../shared/batches.ts';
import type { Outcome } from '../../../shared/entries.ts';
import { DeniedError } from '../../../shared/errors.ts';
import type { Table } from '../../../shared/sheets/table.ts';
import { isOver, type Thread } from '../../../shared/threads.ts';
import type { Branch } from '../../runs/branch.ts';
import type { Run } from '../../runs/run.ts';
import { writeBatch, writeRow } from '../../storage/batches.ts';
import { recallRow } from '../../storage/memory.ts';
import { readThread } from '../../storage/threads.ts';
import type { CallContext, Reach } from '../../tools/tool.ts';
import { Execution, type ExecutionOptions } from '../../workflow/execution.ts';
import { placeOf } from '../../workflow/page-trail.ts';
import type { WorkflowContext } from '../../workflow/workflow-context.ts';
import type { WorkflowService } from '../../workflow/workflow-service.ts';
import { memoryKeyOf } from './plan-rows.ts';
import { rehearsalOf } from './rehearsal.ts';

/** After so many bad rows in a row, the fault is not the rows'. */
const MAX_FAILURES_IN_A_ROW = 10;

type Ending = Pick<Thread, 'status' | 'output' | 'error' | 'committed'>;

export function summaryOf(rows: BatchRow[]): Outcome {
  const counts = { done: 0, failed: 0, unknown: 0, pending: 0 };
  for (const { status } of rows) counts[status === 'running' ? 'pending' : status]++;
  const text = Object.entries(counts)
    .flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []))
    .join(', ');
  const status =
    counts.unknown > 0 ? 'needs_user' : counts.pending > 0 ? 'paused' : counts.failed > 0 ? 'failed' : 'done';
  return { status, text: `${text}.`, data: counts };
}

/** Going to a route after `#` loads nothing, so the last row's fields and its "Saved" would still be showing. */
function startsAtRoute({ workflow }: WorkflowContext): boolean {
  const urls = workflow.nodes.map(({ config }) => Object(config).parameters?.url);
  return String(urls.find(Boolean)).includes('#');
}

/** Works through a batch's rows, in one tab or several. A row is stored as running before its thread can send anything. */
export class BatchRunner {
  /** Rows that are under way finish, and no other starts. */
  halt?: Outcome;
  readonly #queue: BatchRow[];
  readonly #retried = new Set<BatchRow>();
  #failuresInARow = 0;
  readonly #rehearsed = Promise.withResolvers<void>();

  constructor(
    private readonly batch: Batch,
    readonly rows: BatchRow[],
    private readonly graph: WorkflowContext,
    private readonly run: Run,
    private readonly workflows: WorkflowService,
  ) {
    const having = (status: BatchRow['status']): BatchRow[] => rows.filter((row) => row.status === status);
    this.#queue = [...having('running'), ...having('pending')].reverse();
    // A client's grants say what it may commit, so it has no rehearsal.
    if (batch.isApproved || run.record.client) this.#rehearsed.resolve();
  }

  async execute(): Promise<Outcome> {
    const first = this.#lane().finally(this.#rehearsed.resolve);
    const others = Array.from({ length: this.batch.parallel - 1 }, () =>
      this.#rehearsed.promise.then(() => this.#lane()),
    );
    const failure = (await Promise.allSettled([first, ...others])).find((lane) => lane.status === 'rejected');
    this.run.signal.throwIfAborted();
    if (failure) throw failure.reason;
    const summary = summaryOf(this.rows);
    const isCutShort = this.halt && this.rows.some(({ status }) => status === 'pending' || status === 'running');
    if (!this.halt || !isCutShort) return summary;
    const status = this.halt.status === 'failed' && summary.status === 'needs_user' ? summary.status : this.halt.status;
    return { ...summary, status, kind: this.halt.kind, text: `${this.halt.text} ${summary.text}`.trim() };
  }

  async rehearsal(): Promise<Table> {
    const inputs = (await this.#rowsToSend()).map(({ input }) => input);
    return rehearsalOf(this.graph.workflow, inputs, this.workflows.services.usesPage);
  }

  /** Takes the user's word on an unknown row. One that did not happen runs next. */
  async settle(row: BatchRow, settled: BatchRow): Promise<BatchRow> {
    await this.#store(row, settled);
    if (settled.status === 'pending') this.#queue.push(row);
    return row;
  }

  /** Those that an earlier batch sent will be skipped. */
  async #rowsToSend(): Promise<BatchRow[]> {
    const willRun = await Promise.all(
      this.rows.map(async (row) => {
        const key = this.#memoryKeyOf(row);
        return row.status === 'running' || (row.status === 'pending' && !(key && (await this.#recall(key))));
      }),
    );
    return this.rows.filter((_, index) => willRun[index]);
  }

  async #lane(): Promise<void> {
    let branch: Branch | undefined;
    const leave = (): void => {
      branch?.[Symbol.dispose]();
      // A page with unsaved changes may hold up its own closing, so this is not waited for.
      for (const tabId of branch?.tabs.owned ?? []) chrome.tabs.remove(tabId).catch(() => {});
      branch = undefined;
    };
    try {
      while (!this.halt && !this.run.signal.aborted) {
        const row = this.#queue.pop();
        if (!row) break;
        const thread = row.threadId ? await readThread(row.threadId) : undefined;
        if (thread) leave();
        branch ??= this.workflows.services.runs.branch(
          this.run,
          thread && placeOf(await Execution.variablesOf(thread)),
        );
        if (thread || (await this.#claim(row))) {
          const ending = await this.#drive(row, branch, thread);
          if (this.#hasLostTab(ending, branch) && !this.#retried.has(row)) await this.#retry(row);
          else await this.#conclude(row, ending);
        }
        if (row.status !== 'done' || startsAtRoute(this.graph)) leave();
      }
    } catch (error) {
      this.halt ??= { status: 'failed', text: '' };
      throw error;
    } finally {
      leave();
    }
  }

  /** Returns false for a row that an earlier run has dealt with. */
  async #claim(row: BatchRow): Promise<boolean> {
    const key = this.#memoryKeyOf(row);
    const earlier = key && row.status === 'pending' ? await this.#recall(key) : undefined;
    if (!earlier) {
      await this.#store(row, { status: 'running', threadId: crypto.randomUUID(), error: undefined });
    } else if (earlier === 'done') {
      await this.#store(row, { status: 'done', output: { skipped: 'already in' } });
    } else {
      await this.#store(row, { status: 'unknown', error: 'An earlier run may have sent this row.' });
    }
    return !earlier;
  }

  async #recall(key: [string, string]): Promise<unknown> {
    const { workflow } = this.graph;
    const sent = workflow.learned?.sent;
    const wasDemonstrated = sent && memoryKeyOf(workflow, this.batch.rememberBy, sent)?.[1] === key[1];
    return (await recallRow(key))?.status ?? (wasDemonstrated ? 'done' : undefined);
  }

  #drive({ input, threadId }: BatchRow, branch: Branch, thread?: Thread): Promise<Ending> | Ending {
    const { executor, services, heal } = this.workflows;
    const options: ExecutionOptions = {
      scope: services.tools.scopeOf(branch),
      unattended: true,
      readsBack: this.batch.parallel > 1,
      reviewCommit: this.run.record.client ? undefined : (reach, context) => this.#review(reach, context),
      heal,
    };
    if (!thread) return executor.start(this.graph, this.batch.workflowHash, { ...options, input, threadId });
    return isOver(thread) ? thread : executor.execute(thread, options);
  }

  /** The rehearsal: the first row stops before its first commit, and one answer covers every row. */
  async #review({ site, action, shown, commit }: Reach, { ask }: CallContext): Promise<boolean> {
    if (this.batch.isApproved) return true;
    const rows = (await this.#rowsToSend()).length;
    const { choice } = await ask({ kind: 'batch', site, action, shown, values: commit?.values ?? [], rows });
    if (choice === 'deny') throw new DeniedError('The batch was not approved.');
    this.batch.isApproved = true;
    await writeBatch(this.batch);
    this.#rehearsed.resolve();
    return true;
  }

  /** A closed tab, as when the browser quits, is no fault of a row that has sent nothing. */
  #hasLostTab({ status, error, committed }: Ending, { tabs }: Branch): boolean {
    if (status !== 'FAILED' || error?.name === 'DeniedError' || committed || tabs.current !== undefined) return false;
    const node = this.graph.workflow.nodes.find(({ id }) => id === error?.nodeId);
    return node?.type === 'TOOL' && this.workflows.services.usesPage(node.config.toolName);
  }

  async #retry(row: BatchRow): Promise<void> {
    this.#retried.add(row);
    await this.#store(row, AFRESH);
    this.#queue.push(row);
  }

  async #conclude(row: BatchRow, { status, output, error, committed }: Ending): Promise<void> {
    const cause = error && `Node "${error.nodeId}": ${error.message.split('\n', 1)[0]}`;
    const needsUser = status === 'PAUSED' || error?.name === 'DeniedError';
    if (needsUser)
      this.halt ??= {
        status: 'needs_user',
        text: cause ?? '',
        kind: error?.name === 'DeniedError' ? 'refused' : undefined,
      };
    const fault = { error: cause, screenshot: error?.screenshot };
    if (status === 'COMPLETED') await this.#store(row, { status: 'done', output });
    else if (committed) await this.#store(row, { status: 'unknown', ...fault });
    else if (needsUser || status === 'CANCELLED') await this.#store(row, AFRESH);
    else await this.#store(row, { status: 'failed', ...fault });
    this.#failuresInARow = row.status === 'done' ? 0 : this.#failuresInARow + 1;
    if (this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) {
      this.halt ??= { status: 'failed', text: `Stopped after ${MAX_FAILURES_IN_A_ROW} bad rows in a row. ${cause}` };
    }
  }

  #memoryKeyOf({ input }: BatchRow): [string, string] | undefined {
    return memoryKeyOf(this.graph.workflow, this.batch.rememberBy, input);
  }

  async #store(row: BatchRow, change: Partial<BatchRow>): Promise<void> {
    await writeRow(this.batch.conversationId, Object.assign(row, change), this.#memoryKeyOf(row));
    this.run.emit({ type: 'row', row });
  }
}
