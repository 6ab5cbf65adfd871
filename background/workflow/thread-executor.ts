import { ExecutionError, messageOf, NotFoundError, TimeoutError } from '../../shared/errors.ts';
import { isOver, type Thread, type ThreadResult } from '../../shared/threads.ts';
import { commitStep, readThread } from '../storage/threads.ts';
import { pinVersion, readVersion } from '../storage/workflows.ts';
import { narrowed } from '../tools/tool.ts';
import { executeNode, noteError } from './execute-node.ts';
import { Execution, type ExecutionOptions, type NodeExecutionResult, type Services, Suspended } from './execution.ts';
import { requireModel } from './require-model.ts';
import * as stateManager from './state-manager.ts';
import { ThreadCoordinator } from './thread-coordinator.ts';
import { WorkflowContext } from './workflow-context.ts';
import type { WorkflowValidator } from './workflow-validator.ts';

const MAX_STEPS = 1_000_000;

export interface StartOptions extends ExecutionOptions {
  input?: Record<string, unknown>;
  threadId?: string;
}

interface Owned {
  stopper: AbortController;
  isPauseWanted: boolean;
  execution?: Execution;
  result: Promise<ThreadResult>;
}

const isThread = (value: unknown): value is Thread => 'workflowHash' in Object(value);

/** Runs threads from start to end, each under one owner, storing every step as it is taken. */
export class ThreadExecutor {
  readonly #owned = new Map<string, Owned>();
  readonly #threadCoordinator = new ThreadCoordinator((child, joinId) => this.#drive(child, joinId));

  constructor(
    private readonly services: Services,
    private readonly workflowValidator: WorkflowValidator,
  ) {}

  /** Runs a workflow file, or goes on with a stored thread. Bad input throws; a failure on the way is a result. */
  async execute(source: Thread | unknown, options: StartOptions): Promise<ThreadResult> {
    if (isThread(source)) return this.#own(source.id, () => this.#load(source.id, options));
    const workflowContext = new WorkflowContext(await this.workflowValidator.validate(source, options.scope.run));
    await requireModel(workflowContext.workflow, this.services, options.scope);
    return this.start(workflowContext, await pinVersion(workflowContext.workflow), options);
  }

  /** Starts a thread on a workflow that has been validated and pinned, as a batch does for each row. */
  start(workflowContext: WorkflowContext, workflowHash: string, options: StartOptions): Promise<ThreadResult> {
    const { input = {}, threadId: id = crypto.randomUUID(), scope } = options;
    return this.#own(id, async () => {
      const thread = stateManager.createThread(workflowContext, {
        id,
        conversationId: scope.run.conversationId,
        workflowHash,
        sinceSeq: scope.run.nextSeq,
      });
      return new Execution(
        thread,
        workflowContext,
        stateManager.initialVariables(thread, workflowContext, input),
        this.services,
        options,
      );
    });
  }

  /** The step in flight finishes first, so that no write is cut off. */
  pause(threadId: string): Promise<ThreadResult> {
    const owned = this.#owned.get(threadId);
    if (!owned) throw new ExecutionError('Only a running thread can be paused.');
    owned.isPauseWanted = true;
    if (owned.execution) owned.execution.isPauseWanted = true;
    return owned.result;
  }

  async resume(threadId: string, options: ExecutionOptions): Promise<ThreadResult> {
    const thread = await readThread(threadId);
    if (thread?.status !== 'PAUSED') throw new ExecutionError('Only a paused thread can be resumed.');
    return this.execute(thread, options);
  }

  /** Reaches the thread's children, and the calls that they have in flight. */
  async cancel(threadId: string): Promise<void> {
    const owned = this.#owned.get(threadId);
    if (owned) {
      owned.stopper.abort(new DOMException('Cancelled.', 'AbortError'));
      await owned.result;
    } else if (!(await this.#cancelStored(threadId))) {
      throw new ExecutionError('Only a running or paused thread can be cancelled.');
    }
  }

  async #cancelStored(threadId: string): Promise<boolean> {
    const thread = await readThread(threadId);
    if (!thread || isOver(thread)) return false;
    stateManager.updateThreadStatus(thread, 'CANCELLED');
    await commitStep([thread], [], []);
    for (const child of thread.metadata.childThreadIds) await this.#cancelStored(child);
    return true;
  }

  async #load(threadId: string, options: ExecutionOptions): Promise<Execution> {
    const [thread] = await Promise.all([readThread(threadId), this.services.tools.ready]);
    if (!thread) throw new NotFoundError(`Thread not found: ${threadId}`);
    if (isOver(thread)) throw new ExecutionError(`A thread that is ${thread.status} cannot run.`);
    const workflowContext = new WorkflowContext(await readVersion(thread.workflowHash));
    return new Execution(thread, workflowContext, await Execution.variablesOf(thread), this.services, options);
  }

  #own(threadId: string, prepare: () => Promise<Execution>): Promise<ThreadResult> {
    if (this.#owned.has(threadId)) throw new ExecutionError('That thread is running already.');
    const run = async (execution: Execution): Promise<ThreadResult> => {
      owned.execution = execution;
      execution.isPauseWanted = owned.isPauseWanted;
      execution.options = { ...execution.options, scope: narrowed(execution.scope, owned.stopper.signal) };
      await this.#drive(execution);
      const { status, output, error, executionTime, metadata, committed } = execution.thread;
      const nodeResults = execution.variables.outputs();
      return {
        threadId,
        success: status === 'COMPLETED',
        status,
        output,
        error,
        executionTime,
        nodeResults,
        metadata,
        committed,
      };
    };
    const result = prepare()
      .then(run)
      .finally(() => this.#owned.delete(threadId));
    const owned: Owned = { stopper: new AbortController(), isPauseWanted: false, result };
    this.#owned.set(threadId, owned);
    return result;
  }

  async #drive(execution: Execution, joinId?: string): Promise<void> {
    const { thread, graph } = execution;
    // A fork's branches are timed by the thread that they belong to.
    const timeoutMs = joinId ? undefined : graph.workflow.config?.timeoutMs;
    const clock = new AbortController();
    const timedOut = new TimeoutError(`The workflow ran for more than ${timeoutMs} ms.`);
    const timer = timeoutMs && setTimeout(() => clock.abort(timedOut), timeoutMs - thread.executionTime);
    if (timer) execution.options = { ...execution.options, scope: narrowed(execution.scope, clock.signal) };
    try {
      const type = thread.status === 'CREATED' ? 'THREAD_STARTED' : 'THREAD_RESUMED';
      stateManager.updateThreadStatus(thread, 'RUNNING');
      thread.error = undefined;
      await execution.commit();
      execution.emit({ type });
      await this.#executeLoop(execution, joinId);
    } catch (thrown) {
      const { signal } = execution.scope;
      if (signal.aborted || Object(thrown).name === 'AbortError') {
        stateManager.updateThreadStatus(thread, clock.signal.aborted ? 'TIMEOUT' : 'CANCELLED');
        thread.error = noteError(execution, signal.reason ?? thrown);
      } else {
        thread.error = thrown instanceof Suspended ? thrown.error : noteError(execution, thrown);
        const isWaiting = thrown instanceof Suspended || thread.error?.name === 'NeedsUserError';
        stateManager.updateThreadStatus(thread, isWaiting ? 'PAUSED' : 'FAILED');
      }
      await execution.scope.run.store(this.#commitEnding(execution));
    }
    clearTimeout(timer);
    const ending =
      thread.status === 'TIMEOUT' ? 'FAILED' : (thread.status as 'COMPLETED' | 'FAILED' | 'PAUSED' | 'CANCELLED');
    execution.emit({ type: `THREAD_${ending}`, error: thread.error?.message });
  }

  async #commitEnding(execution: Execution): Promise<void> {
    await execution.commit();
    const { status, metadata } = execution.thread;
    if (status !== 'PAUSED') for (const child of metadata.childThreadIds) await this.#cancelStored(child);
  }

  async #executeLoop(execution: Execution, joinId?: string): Promise<void> {
    const { thread, graph, scope, pending } = execution;
    const { maxSteps = MAX_STEPS } = graph.workflow.config ?? {};
    const clockStart = performance.now() - thread.executionTime;
    while (thread.status === 'RUNNING') {
      scope.signal.throwIfAborted();
      if (execution.shouldPause) throw new Suspended();
      if (thread.currentNodeId === joinId) {
        stateManager.updateThreadStatus(thread, 'COMPLETED');
      } else {
        if (thread.stepCount >= maxSteps)
          throw new ExecutionError(`The workflow is not done after ${maxSteps} steps (maxSteps).`);
        const node = graph.node(thread.currentNodeId);
        const outcome = await executeNode(node, execution, this.#threadCoordinator).finally(() => {
          thread.executionTime = performance.now() - clockStart;
        });
        if (node.type === 'END') {
          thread.output = outcome.output;
          stateManager.updateThreadStatus(thread, 'COMPLETED');
        } else {
          const next = this.#routeToNextNode(node.id, outcome, execution);
          stateManager.setCurrentNode(
            thread,
            next,
            node.type === 'JOIN' || next === joinId ? outcome.output : undefined,
          );
        }
        thread.stepCount++;
        thread.sinceSeq = pending.entries.at(-1)?.seq ?? thread.sinceSeq;
        execution.isResumed = false;
      }
      // END takes no time and sends nothing, so the step before it is stored along with it.
      if (thread.status !== 'RUNNING' || graph.node(thread.currentNodeId).type !== 'END') await execution.commit();
    }
  }

  #routeToNextNode(nodeId: string, { next, routeFrom = nodeId }: NodeExecutionResult, execution: Execution): string {
    try {
      return next ?? execution.router.selectNextNode(routeFrom, execution.variables.names);
    } catch (error) {
      execution.emit({ type: 'ERROR', error: messageOf(error) });
      throw error;
    }
  }
}
