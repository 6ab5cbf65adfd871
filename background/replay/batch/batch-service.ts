import { AFRESH, type Batch, type BatchPlan, type BatchRow } from '../../../shared/batches.ts';
import type { Outcome } from '../../../shared/entries.ts';
import { NotFoundError, ValidationError } from '../../../shared/errors.ts';
import type { Folder } from '../../../shared/files.ts';
import type { Table } from '../../../shared/sheets/table.ts';
import type { Workflow } from '../../../shared/workflow.ts';
import type { Run } from '../../runs/run.ts';
import { findBatch, readBatch, readRows, writeBatch, writeRow } from '../../storage/batches.ts';
import { folderOf } from '../../storage/folders.ts';
import { nextSeq, readEntries } from '../../storage/journal.ts';
import { lastRunOf, unendedRuns } from '../../storage/run-records.ts';
import { pinVersion, readVersion } from '../../storage/workflows.ts';
import { requireModel } from '../../workflow/require-model.ts';
import { WorkflowContext } from '../../workflow/workflow-context.ts';
import type { WorkflowService } from '../../workflow/workflow-service.ts';
import { BatchRunner, summaryOf } from './batch-runner.ts';
import { carryOver, memoryKeyOf, planRows } from './plan-rows.ts';
import { checkUploads } from './uploads.ts';

export interface ClientBatch {
  file: unknown;
  plan: BatchPlan;
  /** What the client knows the batch by. Any one of them finds it. */
  keys: string[];
  /** What to do about an unfinished batch with one of those keys. */
  unfinished?: 'resume' | 'restart';
}

/** The key that all of a workflow's batches share. */
const workflowKeyOf = (file: unknown): string => `workflow ${Object(file).id ?? Object(file).name}`;

/** Starts, pauses and resumes batches, and takes up those that a dead worker or browser left. */
export class BatchService {
  readonly #runners = new Map<string, BatchRunner>();

  constructor(private readonly workflows: WorkflowService) {}

  /** A bad row throws before there is a run. */
  async launch(workflowId: string, plan: BatchPlan, shownHash?: string): Promise<Run> {
    const { library, services } = this.workflows;
    await library.ready;
    const saved = library.get(workflowId);
    const workflow = await this.workflows.validate(saved.workflow);
    const { rows, ...settings } = await this.#prepare(workflow, plan, await folderOf({ conversationId: '' }));
    const run = await services.runs.start({ kind: 'batch', title: workflow.name });
    const batch = { ...settings, conversationId: run.conversationId, workflowId, keys: [], isApproved: false };
    void run.perform(async () => {
      await Promise.all([writeBatch(batch, rows), library.noteRun(saved.id, run.conversationId)]);
      await this.workflows.approve(saved, workflow, run, shownHash);
      return this.#execute(run, batch);
    });
    return run;
  }

  /** The conversation that a client's batch goes on in, if it does. Throws if it would send finished rows again. */
  async conversationFor({ file, keys, unfinished }: ClientBatch): Promise<string | undefined> {
    const earlier = await findBatch(keys);
    // A file that was both renamed and edited cannot be known, and may hold rows that were sent.
    if (!earlier && unfinished === 'resume' && (await findBatch([workflowKeyOf(file)]))) {
      throw new ValidationError(
        'There is no batch to resume with this workflow, these inputs and this file. Correct a file under its old name, or leave out --resume to send every row.',
      );
    }
    if (!earlier) return undefined;
    const { conversationId } = earlier;
    if (this.#runners.has(conversationId)) throw new ValidationError('This batch is running already.');
    if (unfinished === 'resume') return conversationId;
    const rows = await readRows(conversationId);
    const isUnfinished =
      rows.some(({ status }) => status !== 'done') &&
      rows.some(({ status }) => !['pending', 'failed'].includes(status));
    if (isUnfinished && unfinished !== 'restart') {
      throw new ValidationError(
        `This batch is unfinished: ${summaryOf(rows).text} Pass --resume to go on, or --restart to send every row again.`,
      );
    }
    return undefined;
  }

  async executeFor(run: Run, { file, plan, keys }: ClientBatch): Promise<Outcome> {
    const { conversationId } = run;
    const workflow = await this.workflows.validate(file, run);
    const { rows, ...settings } = await this.#prepare(workflow, plan, await folderOf(run.record));
    for (let old = await findBatch(keys); old; old = await findBatch(keys)) await writeBatch({ ...old, keys: [] });
    const batch = { ...settings, conversationId, keys: [...keys, workflowKeyOf(file)], isApproved: false };
    const carried = carryOver(rows, await readRows(conversationId));
    await writeBatch(batch, carried);
    for (const row of carried) if (row.status !== 'pending') run.emit({ type: 'row', row });
    return this.#execute(run, batch);
  }

  /** Returns whether the conversation has a batch running. */
  pause(conversationId: string): boolean {
    const runner = this.#runners.get(conversationId);
    if (runner) runner.halt = { status: 'paused', text: '' };
    return runner !== undefined;
  }

  rehearsal(conversationId: string): Promise<Table> | undefined {
    return this.#runners.get(conversationId)?.rehearsal();
  }

  /** Rows whose outcome is unknown are left alone. */
  async resume(conversationId: string, retryFailed = false): Promise<void> {
    const [batch, after] = await Promise.all([this.#batchOf(conversationId), lastRunOf(conversationId)]);
    const grants = after?.client ? {} : after?.grants;
    const [last] = await readEntries(conversationId, (await nextSeq(conversationId)) - 1);
    const spent = last?.type === 'end' && { usage: last.usage, earlierMs: last.ms };
    const run = await this.workflows.services.runs.start({
      kind: 'batch',
      title: '',
      conversationId,
      grants,
      ...spent,
    });
    void run.perform(async () => {
      if (retryFailed) {
        const again = (row: BatchRow): BatchRow => (row.status === 'failed' ? { ...row, ...AFRESH } : row);
        await writeBatch(batch, (await readRows(conversationId)).map(again));
      }
      return this.#execute(run, batch);
    });
  }

  /** The user has looked at the site. A row that did not happen runs when the batch goes on. */
  async settleRow(conversationId: string, index: number, happened: boolean): Promise<BatchRow> {
    const batch = await this.#batchOf(conversationId);
    const stored = await readRows(conversationId);
    const runner = this.#runners.get(conversationId);
    const row = (runner?.rows ?? stored)[index];
    if (row?.status !== 'unknown') throw new ValidationError('Only a row whose outcome is unknown can be settled.');
    const settled: BatchRow = { ...row, ...AFRESH, ...(happened && { status: 'done' }) };
    if (runner) return runner.settle(row, settled);
    await writeRow(
      conversationId,
      settled,
      memoryKeyOf(await readVersion(batch.workflowHash), batch.rememberBy, row.input),
    );
    return settled;
  }

  /** The panel's batches go on by themselves. A client's waits for `--resume`. */
  async recover(): Promise<void> {
    const { runs } = this.workflows.services;
    for (const record of await unendedRuns()) {
      if (record.kind !== 'batch' || runs.inConversation(record.conversationId)) continue;
      const run = await runs.takeUp(record);
      void run.perform(async () =>
        record.client
          ? { status: 'paused', text: 'Errand was restarted.' }
          : this.#execute(run, await this.#batchOf(run.conversationId)),
      );
    }
  }

  async #prepare(
    workflow: Workflow,
    given: BatchPlan,
    folder?: Folder,
  ): Promise<{ rows: BatchRow[] } & Pick<Batch, 'workflowHash' | 'columns' | 'parallel' | 'rememberBy'>> {
    const plan = { ...given, rememberBy: given.rememberBy ?? workflow.config?.rememberBy };
    const rows = planRows(workflow, plan);
    await checkUploads(workflow, rows, plan, folder);
    return {
      rows,
      workflowHash: await pinVersion(workflow),
      columns: plan.table.columns,
      parallel: plan.parallel,
      rememberBy: plan.rememberBy,
    };
  }

  async #batchOf(conversationId: string): Promise<Batch> {
    const batch = await readBatch(conversationId);
    if (!batch) throw new NotFoundError('There is no such batch.');
    return batch;
  }

  async #execute(run: Run, batch: Batch): Promise<Outcome> {
    const [workflow, rows] = await Promise.all([
      readVersion(batch.workflowHash),
      readRows(batch.conversationId),
      this.workflows.services.tools.ready,
    ]);
    const { services } = this.workflows;
    await requireModel(workflow, services, services.tools.scopeOf(run));
    const runner = new BatchRunner(batch, rows, new WorkflowContext(workflow), run, this.workflows);
    this.#runners.set(batch.conversationId, runner);
    try {
      return await runner.execute();
    } finally {
      this.#runners.delete(batch.conversationId);
    }
  }
}
