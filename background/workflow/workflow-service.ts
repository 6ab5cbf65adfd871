import type { Outcome } from '../../shared/entries.ts';
import { DeniedError, NotFoundError, withKind } from '../../shared/errors.ts';
import { siteOf } from '../../shared/sites.ts';
import type { ThreadResult } from '../../shared/threads.ts';
import type { SavedWorkflow, Workflow } from '../../shared/workflow.ts';
import type { Run } from '../runs/run.ts';
import { lastRunOf, unendedRuns } from '../storage/run-records.ts';
import { readThread } from '../storage/threads.ts';
import { hashOf } from '../storage/workflows.ts';
import { outputOf } from '../tools/results.ts';
import { approvalOf } from './approval.ts';
import type { ExecutionOptions, Services } from './execution.ts';
import { ThreadExecutor } from './thread-executor.ts';
import type { WorkflowLibrary } from './workflow-library.ts';
import { checkInput, type Library, WorkflowValidator } from './workflow-validator.ts';

export interface Launch {
  input?: Record<string, unknown>;
  /** The tab that the user is on. The workflow starts there unless it loads a page of its own first. */
  tabId?: number;
  /** Nobody is watching, so a failure or a question is brought to their attention. */
  unattended?: boolean;
}

export function outcomeOf({ status, output, error, committed }: ThreadResult): Outcome {
  if (status === 'COMPLETED') return { status: 'done', ...outputOf(output ?? null) };
  if (!error) return { status: 'paused', text: '' };
  const caution =
    committed && error.screenshot ? '\nSomething was sent before this. Look at the site before running it again.' : '';
  const text = `Node "${error.nodeId}": ${error.name}: ${error.message}${caution}`;
  if (status === 'CANCELLED') return { status: 'stopped', text: error.message };
  if (error.name === 'DeniedError') return { status: 'needs_user', kind: 'refused', text };
  if (status === 'PAUSED') return { status: 'needs_user', text };
  return { status: 'failed', kind: error.screenshot && (committed ? 'sentThenFailed' : 'pageFailed'), text };
}

function startsOnItsOwnPage({ nodes }: Workflow, { usesPage }: Services): boolean {
  const first = nodes.find((node) => node.type === 'TOOL' && usesPage(node.config.toolName));
  return first?.type === 'TOOL' && 'url' in (first.config.parameters ?? {});
}

/** Gives threads their runs: starts workflows, pauses and resumes them, and takes up those that a dead worker left. */
export class WorkflowService {
  readonly validator: WorkflowValidator;
  readonly executor: ThreadExecutor;
  /** Set by the layers above. */
  heal: ExecutionOptions['heal'];
  madeToolNamed: Library['madeToolNamed'] = async () => undefined;

  constructor(
    readonly services: Services,
    readonly library: WorkflowLibrary,
  ) {
    this.validator = new WorkflowValidator(services.tools, {
      workflowNamed: (name) => library.find(name)?.workflow,
      madeToolNamed: (...wanted) => this.madeToolNamed(...wanted),
    });
    this.executor = new ThreadExecutor(services, this.validator);
    services.tools.awaitAtStart(library.ready);
  }

  validate(file: unknown, run?: Run): Promise<Workflow> {
    return this.validator.validate(file, run);
  }

  async save(file: unknown, id?: string): Promise<SavedWorkflow> {
    await this.validate(file);
    return this.library.save(file, id);
  }

  /** Starts a saved workflow for the user. A bad workflow or input throws before there is a run. */
  async launch(key: string, { input = {}, tabId, unattended = false }: Launch): Promise<Run> {
    await this.library.ready;
    const saved = this.library.get(key);
    const workflow = await this.validate(saved.workflow);
    checkInput(workflow, input);
    const tab =
      tabId === undefined || startsOnItsOwnPage(workflow, this.services) ? undefined : await chrome.tabs.get(tabId);
    const thread = { id: crypto.randomUUID(), approved: false, unattended, ofClient: false };
    const grants = { sites: [siteOf(tab?.url ?? '') ?? []].flat() };
    const run = await this.services.runs.start({
      kind: 'workflow',
      title: workflow.name,
      tabId: tab?.id,
      grants,
      thread,
    });
    await this.library.noteRun(saved.id, run.conversationId);
    void run.perform(async () => {
      await this.approve(saved, workflow, run);
      thread.approved = true;
      await run.save();
      return outcomeOf(await this.executor.execute(workflow, { ...this.#optionsFor(run), input, threadId: thread.id }));
    });
    return run;
  }

  /** Runs a workflow file in a run that a client started, under that run's grants alone. */
  async executeFor(run: Run, file: unknown, input: Record<string, unknown>): Promise<Outcome> {
    const id = crypto.randomUUID();
    run.record.thread = { id, approved: false, unattended: false, ofClient: true };
    await run.save();
    return outcomeOf(await this.executor.execute(file, { ...this.#optionsFor(run), input, threadId: id }));
  }

  /** Asks once for each version, and grants the run the workflow's sites. `shownHash` stands for this run alone. */
  async approve(saved: SavedWorkflow, workflow: Workflow, run: Run, shownHash?: string): Promise<void> {
    const approval = approvalOf(workflow, this.services.tools);
    const approvedHash = await hashOf(workflow);
    if (![saved.approvedHash, shownHash].includes(approvedHash) && approval.sites.length + approval.steps.length > 0) {
      if ((await run.ask(approval)).choice === 'deny')
        throw withKind('declined', new DeniedError('The workflow was not approved.'));
      await this.library.update(saved.id, { approvedHash });
    }
    run.grants.sites.push(...approval.sites);
    await run.save();
  }

  async pause(conversationId: string): Promise<void> {
    await this.executor.pause(this.services.runs.inConversation(conversationId)?.record.thread?.id ?? '');
  }

  async cancel(conversationId: string): Promise<void> {
    await this.executor.cancel((await lastRunOf(conversationId))?.thread?.id ?? '');
  }

  /** Goes on with a paused thread, in a new run of the panel's. */
  async resume(conversationId: string): Promise<Run> {
    const after = await lastRunOf(conversationId);
    const stored = after?.thread && (await readThread(after.thread.id));
    if (!after?.thread || stored?.status !== 'PAUSED') {
      throw new NotFoundError('Only a paused workflow can go on. Run it again from the Workflows screen.');
    }
    const thread = { ...after.thread, unattended: false, ofClient: false };
    const run = await this.services.runs.start({
      kind: 'workflow',
      title: '',
      conversationId,
      after,
      grants: after.grants,
      thread,
    });
    void run.perform(async () => outcomeOf(await this.executor.resume(thread.id, this.#optionsFor(run))));
    return run;
  }

  /** A client's thread is left paused, since its questions and its result have nowhere to go. */
  async recover(): Promise<void> {
    for (const record of await unendedRuns()) {
      if (record.kind !== 'workflow' || this.services.runs.inConversation(record.conversationId)) continue;
      const thread = await readThread(record.thread?.id ?? '');
      const run = await this.services.runs.takeUp(record);
      void run.perform(async () => {
        if (!thread) return { status: 'failed', text: 'Errand was restarted before the workflow began. Run it again.' };
        if (thread.status !== 'RUNNING')
          return outcomeOf({ ...thread, threadId: thread.id, success: false, nodeResults: {} });
        const result = this.executor.execute(thread, this.#optionsFor(run));
        if (record.thread?.ofClient) void this.executor.pause(thread.id);
        return outcomeOf(await result);
      });
    }
  }

  #optionsFor(run: Run): ExecutionOptions {
    return { scope: this.services.tools.scopeOf(run), approved: run.record.thread?.approved, heal: this.heal };
  }
}
