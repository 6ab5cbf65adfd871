import type { Entry, Step } from '../../shared/entries.ts';
import type { Thread, ThreadEventBody } from '../../shared/threads.ts';
import type { NodeType, WorkflowNode } from '../../shared/workflow.ts';
import type { ModelAsker } from '../agent/ask-model.ts';
import type { Converse } from '../agent/converse.ts';
import type { BrowserControlManager } from '../browser/control-manager.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { commitStep, readThreadValues } from '../storage/threads.ts';
import type { CallOptions, Scope } from '../tools/tool.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { Router } from './router.ts';
import type { ThreadCoordinator } from './thread-coordinator.ts';
import { VariableManager } from './variable-manager.ts';
import type { WorkflowContext } from './workflow-context.ts';

/** What nodes work with. */
export interface Services {
  tools: ToolService;
  runs: RunRegistry;
  converse: Converse;
  model: ModelAsker;
  /** Whether the tool works on the run's current tab. */
  usesPage(tool: string): boolean;
  looks: BrowserControlManager['replayLooks'];
}

export interface Failure {
  node: WorkflowNode<'TOOL'>;
  error: Error;
  startedAt: number;
  retry(): Promise<unknown>;
  /** Throws unless the node's check passes on what the step left. */
  check(step: Step): Promise<void>;
}

export interface ExecutionOptions {
  /** Where the thread's calls are made. Its signal cancels the thread. */
  scope: Scope;
  /** The user approved this version of the workflow. */
  approved?: boolean;
  reviewCommit?: CallOptions['reviewCommit'];
  /** Other tabs work on the same site, and may share its drafts, so fields are read again before they are sent. */
  readsBack?: boolean;
  /** An unknown outcome ends the thread, where it would otherwise ask. */
  unattended?: boolean;
  /** Gets a TOOL node that failed before anything was sent. Resolves if it got the step done in another way. */
  heal?(failure: Failure, execution: Execution): Promise<unknown>;
}

export interface NodeExecutionResult {
  input?: unknown;
  output?: unknown;
  /** Leave by this node's edges, as a loop does to go round again. */
  routeFrom?: string;
  /** Go straight here. */
  next?: string;
}

export type NodeExecutor<Type extends NodeType> = (
  node: WorkflowNode<Type>,
  execution: Execution,
  coordinator: ThreadCoordinator,
) => NodeExecutionResult | Promise<NodeExecutionResult>;

/** Thrown by a node that has to wait, as its children are paused. The node runs again on resuming. */
export class Suspended extends Error {
  constructor(readonly error?: Thread['error']) {
    super('Paused.');
  }
}

/** A thread in memory, with all that it has yet to store. */
export class Execution {
  readonly router: Router;
  /** Set while the node that the thread was stored at has yet to finish, since it may have begun before. */
  isResumed: boolean;
  isPauseWanted = false;
  /** Stored with the next commit. */
  readonly pending = { entries: [] as Entry[], threads: [] as Execution[] };

  constructor(
    readonly thread: Thread,
    readonly graph: WorkflowContext,
    readonly variables: VariableManager,
    readonly services: Services,
    public options: ExecutionOptions,
    readonly parent?: Execution,
  ) {
    this.router = new Router(graph);
    this.isResumed = thread.status !== 'CREATED';
  }

  static async variablesOf(thread: Thread, inherited?: VariableManager): Promise<VariableManager> {
    return new VariableManager(thread.id, thread.startTime, await readThreadValues(thread), inherited);
  }

  get scope(): Scope {
    return this.options.scope;
  }

  get shouldPause(): boolean {
    return this.isPauseWanted || (this.parent?.shouldPause ?? false);
  }

  /** The thread whose tabs this one works in. */
  get tabOwner(): Execution {
    return this.parent?.scope.run === this.scope.run ? this.parent.tabOwner : this;
  }

  child(thread: Thread, graph: WorkflowContext, variables: VariableManager): Execution {
    return new Execution(thread, graph, variables, this.services, this.options, this);
  }

  emit(body: ThreadEventBody): void {
    const { id: threadId, workflowId, currentNodeId: nodeId } = this.thread;
    this.scope.run.emit({
      type: 'thread',
      event: { ...body, timestamp: Date.now(), workflowId, threadId, nodeId },
    });
  }

  /** Stores the cursor, the changed values and the pending entries in one transaction. */
  async commit(): Promise<void> {
    const entries = this.pending.entries.splice(0);
    const executions = [this, ...this.pending.threads.splice(0)];
    const values = [...new Set([...executions, this.tabOwner])].flatMap(({ variables }) => variables.takeChanges());
    await commitStep(
      executions.map(({ thread }) => thread),
      values,
      entries,
    );
    for (const entry of entries) this.scope.run.emit({ type: 'entry', entry });
  }
}
