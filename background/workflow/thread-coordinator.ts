import { ExecutionError, NotFoundError, TimeoutError } from '../../shared/errors.ts';
import { isOver, type Thread } from '../../shared/threads.ts';
import type { NodeConfig, WorkflowNode } from '../../shared/workflow.ts';
import { readThread } from '../storage/threads.ts';
import { narrowed } from '../tools/tool.ts';
import { Execution, type NodeExecutionResult, Suspended } from './execution.ts';
import { placeOf } from './page-trail.ts';
import { createThread, initialVariables, updateThreadStatus } from './state-manager.ts';
import { VariableManager } from './variable-manager.ts';
import type { WorkflowContext } from './workflow-context.ts';

/** Runs a thread until it ends or pauses, or reaches `joinId`. It resolves whatever the outcome. */
type Drive = (child: Execution, joinId?: string) => Promise<void>;

function verdictOf(
  { joinStrategy = 'ALL_COMPLETED', threshold = 1 }: NodeConfig<'JOIN'>,
  threads: Thread[],
): 'met' | 'lost' | undefined {
  const ended = threads.filter((thread) => isOver(thread) && thread.status !== 'CANCELLED');
  const completed = ended.filter(({ status }) => status === 'COMPLETED').length;
  const hits = joinStrategy.endsWith('FAILED') ? ended.length - completed : completed;
  const needed = joinStrategy.startsWith('ALL') ? threads.length : joinStrategy.startsWith('ANY') ? 1 : threshold;
  if (hits >= needed) return 'met';
  return hits + threads.length - ended.length < needed ? 'lost' : undefined;
}

/** The worker died while a cancel was on its way from the children up. */
function throwIfCancelled(threads: Thread[]): void {
  if (threads.some(({ status }) => status === 'CANCELLED')) throw new DOMException('Cancelled.', 'AbortError');
}

/** Child threads: a fork's branches, and subgraphs. */
export class ThreadCoordinator {
  constructor(private readonly drive: Drive) {}

  /** The children are stored with the step, and start when the parent gets to the JOIN. */
  fork(node: WorkflowNode<'FORK'>, parent: Execution): Execution[] {
    const { graph, variables, router } = parent;
    const children = router.selectBranches(node.id, variables.names).map((currentNodeId, index) => {
      const thread = { ...this.#newChild(parent, graph, index), currentNodeId };
      return parent.child(thread, graph, new VariableManager(thread.id, thread.startTime, []));
    });
    parent.pending.threads.push(...children);
    return children;
  }

  /** Runs the children until the join is met, and throws once it cannot be. */
  async join({ id, config }: WorkflowNode<'JOIN'>, parent: Execution): Promise<Execution[]> {
    const { graph, variables } = parent;
    const children = await Promise.all(
      parent.thread.metadata.childThreadIds.map((child) => this.#load(child, parent, graph, variables)),
    );
    const threads = children.map(({ thread }) => thread);
    const isSerial = graph.partnerOf<'FORK'>(id).config.forkStrategy === 'serial';

    const settled = new AbortController();
    const timedOut = new TimeoutError(`The join "${id}" was not met within ${config.timeoutMs} ms.`);
    const timer = config.timeoutMs && setTimeout(() => settled.abort(timedOut), config.timeoutMs);
    let verdict = verdictOf(config, threads);
    const stopIfSettled = (): void => {
      if (verdict) settled.abort(new DOMException('Another branch settled the join.', 'AbortError'));
    };
    const runChild = async (child: Execution): Promise<void> => {
      stopIfSettled();
      if (!isOver(child.thread)) await this.#runBranch(child, id, settled.signal, isSerial);
      if (!settled.signal.aborted && !parent.scope.signal.aborted) verdict ??= verdictOf(config, threads);
      stopIfSettled();
    };
    if (!isSerial) await Promise.all(children.map(runChild));
    else {
      for (const child of children) {
        await runChild(child);
        if (child.thread.status === 'PAUSED') break;
      }
    }
    clearTimeout(timer);

    parent.thread.committed ||= threads.some(({ committed }) => committed);
    parent.scope.signal.throwIfAborted();
    if (!verdict) {
      settled.signal.throwIfAborted();
      throwIfCancelled(threads);
      throw new Suspended(threads.find(({ status, error }) => status === 'PAUSED' && error)?.error);
    }
    if (verdict === 'lost') {
      const error = threads.find(({ status }) => status === 'FAILED' || status === 'TIMEOUT')?.error;
      const cause = error ? `: "${error.nodeId}" failed: ${error.message}` : '.';
      throw new ExecutionError(`The join "${id}" can no longer meet ${config.joinStrategy ?? 'ALL_COMPLETED'}${cause}`);
    }
    // Branches that lost while they were paused are cancelled too.
    for (const child of children.filter(({ thread }) => !isOver(thread))) {
      updateThreadStatus(child.thread, 'CANCELLED');
      parent.pending.threads.push(child);
    }
    return children;
  }

  /** A subgraph works in its caller's tabs, and sees only the input that it is given. */
  async call(node: WorkflowNode<'SUBGRAPH'>, parent: Execution): Promise<NodeExecutionResult> {
    const graph = parent.graph.subgraph(node);
    const input = Object(parent.variables.resolve(node.config.input ?? {}));
    const fresh = this.#newChild(parent, graph, 0);
    if (!parent.thread.metadata.childThreadIds.includes(fresh.id)) {
      parent.pending.threads.push(parent.child(fresh, graph, initialVariables(fresh, graph, input)));
      parent.thread.metadata.childThreadIds = [fresh.id];
      await parent.commit();
    }
    const child = await this.#load(fresh.id, parent, graph);
    if (!isOver(child.thread)) await this.drive(child);
    const { status, error, output, committed } = child.thread;
    parent.thread.committed ||= committed;
    parent.scope.signal.throwIfAborted();
    throwIfCancelled([child.thread]);
    if (status === 'PAUSED') throw new Suspended(error);
    if (status === 'COMPLETED') return { input, output };
    const failure = new ExecutionError(`"${graph.workflow.name}" failed at "${error?.nodeId}": ${error?.message}`);
    throw error?.name === 'UnknownOutcomeError' ? Object.assign(failure, { name: error.name }) : failure;
  }

  async #runBranch(child: Execution, joinId: string, signal: AbortSignal, isSerial: boolean): Promise<void> {
    const { scope, services, variables } = child;
    using branch = isSerial ? undefined : services.runs.branch(scope.run, placeOf(variables));
    child.options = { ...child.options, scope: narrowed(scope, signal, branch) };
    await this.drive(child, joinId);
    // The tab of a branch that failed or paused stays, to be looked at or gone on with.
    const isDone = child.thread.status === 'COMPLETED' || child.thread.status === 'CANCELLED';
    if (branch && isDone) await Promise.allSettled(branch.tabs.owned.map((tabId) => chrome.tabs.remove(tabId)));
  }

  /** Its id follows from the parent's step, so a step that is taken up again finds the same child. */
  #newChild({ thread }: Execution, graph: WorkflowContext, index: number): Thread {
    const { id: parentId, conversationId, workflowHash, sinceSeq, startTime } = thread;
    const id = `${parentId}/${thread.stepCount}.${index}`;
    return { ...createThread(graph, { id, parentId, conversationId, workflowHash, sinceSeq }), startTime };
  }

  async #load(id: string, parent: Execution, graph: WorkflowContext, inherited?: VariableManager): Promise<Execution> {
    const thread = await readThread(id);
    if (!thread) throw new NotFoundError(`Thread not found: ${id}`);
    return parent.child(thread, graph, await Execution.variablesOf(thread, inherited));
  }
}
