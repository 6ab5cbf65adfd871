import { NotFoundError, ValidationError } from '../../shared/errors.ts';
import type { Edge, NodeType, Workflow, WorkflowNode } from '../../shared/workflow.ts';
import { Expression } from './conditions.ts';
import { namedOutputs } from './named-outputs.ts';

const CLOSERS: Partial<Record<NodeType, NodeType>> = { FORK: 'JOIN', LOOP_START: 'LOOP_END' };
export function nodeError(id: string, problem: string): ValidationError {
  return new ValidationError(`Node "${id}": ${problem}`);
}

/** A workflow's nodes and edges, indexed. Building one throws if the graph is not well formed. */
export class WorkflowContext {
  readonly start: WorkflowNode;
  readonly #nodes = new Map<string, WorkflowNode>();
  readonly #edges = new Map<string, Edge[]>();
  /** From each FORK to its JOIN, from each LOOP_START to its LOOP_END, and back. */
  readonly #partners = new Map<string, WorkflowNode>();
  readonly #expressions = new Map<string, Expression>();
  readonly #subgraphs = new Map<string, WorkflowContext>();
  readonly #mayBeNamed: (id: string) => boolean;

  constructor(readonly workflow: Workflow) {
    const { nodes, edges } = workflow;
    for (const node of nodes) {
      if (this.#nodes.has(node.id)) throw nodeError(node.id, 'id: another node has it too');
      this.#nodes.set(node.id, node);
      this.#edges.set(node.id, []);
    }
    for (const edge of edges) {
      const field = (['from', 'to'] as const).find((end) => !this.#nodes.has(edge[end]));
      if (field)
        throw new ValidationError(`Edge "${edge.from}" to "${edge.to}": ${field}: there is no node "${edge[field]}"`);
      this.#edges.get(edge.from)?.push(edge);
    }
    const [start, second] = nodes.filter(({ type }) => type === 'START');
    if (!start) throw new ValidationError('nodes: a workflow needs a START node');
    if (second) throw nodeError(second.id, 'type: a workflow has only one START node');
    if (!nodes.some(({ type }) => type === 'END')) throw new ValidationError('nodes: a workflow needs an END node');
    this.start = start;
    this.#mayBeNamed = namedOutputs(workflow);
    this.#pairUp();
  }

  node(id: string): WorkflowNode {
    const node = this.#nodes.get(id);
    if (!node) throw new NotFoundError(`Node not found: ${id}`);
    return node;
  }

  edgesFrom(id: string): Edge[] {
    return this.#edges.get(id) ?? [];
  }

  /** Errs towards yes. A JOIN takes the output of the node before it. */
  mayReadOutput(id: string): boolean {
    return this.#mayBeNamed(id) || this.edgesFrom(id).some(({ to }) => this.node(to).type === 'JOIN');
  }

  partnerOf<Type extends NodeType>(id: string): WorkflowNode<Type> {
    const partner = this.#partners.get(id);
    if (!partner) throw nodeError(id, `it has no ${CLOSERS[this.node(id).type]}`);
    return partner as WorkflowNode<Type>;
  }

  expression(source: string): Expression {
    const expression = this.#expressions.get(source) ?? new Expression(source);
    this.#expressions.set(source, expression);
    return expression;
  }

  /** Validation has put the whole workflow in place of a saved one's name. */
  subgraph({ id, config }: WorkflowNode<'SUBGRAPH'>): WorkflowContext {
    const subgraph = this.#subgraphs.get(id) ?? new WorkflowContext(config.workflow as Workflow);
    this.#subgraphs.set(id, subgraph);
    return subgraph;
  }

  /** Walks the graph with the forks and loops that are open at each node, which must not depend on the way there. */
  #pairUp(): void {
    const openAt = new Map<string, WorkflowNode[]>();
    const ahead: [WorkflowNode, WorkflowNode[]][] = [[this.start, []]];
    for (const [node, open] of ahead) {
      if (node.type === 'END' && open.some(({ type }) => type === 'FORK')) {
        throw nodeError(node.id, 'a branch of a FORK must end at its JOIN, not at an END');
      }
      const before = openAt.get(node.id);
      if (before && node.type !== 'END' && before.at(-1) !== open.at(-1)) {
        throw nodeError(node.id, `it is reached from both inside and outside "${(open.at(-1) ?? before.at(-1))?.id}"`);
      }
      if (before) continue;
      openAt.set(node.id, open);
      const closes = node.type === 'JOIN' || node.type === 'LOOP_END';
      if (closes) this.#pair(open.at(-1), node);
      const after = closes ? open.slice(0, -1) : CLOSERS[node.type] ? [...open, node] : open;
      for (const { to } of this.edgesFrom(node.id)) ahead.push([this.node(to), after]);
    }
    for (const { id, type } of this.workflow.nodes) {
      if (!openAt.has(id)) throw nodeError(id, 'no edge leads to it from START');
      if (type !== 'END' && this.edgesFrom(id).length === 0) throw nodeError(id, 'no edge leaves it');
      if (CLOSERS[type]) this.partnerOf(id);
    }
  }

  #pair(opener: WorkflowNode | undefined, closer: WorkflowNode): void {
    if (!opener || CLOSERS[opener.type] !== closer.type) {
      throw nodeError(closer.id, `it closes no ${closer.type === 'JOIN' ? 'FORK' : 'LOOP_START'}`);
    }
    if (this.#partners.has(opener.id)) throw nodeError(opener.id, `it must end at one ${closer.type}, and has two`);
    this.#partners.set(opener.id, closer).set(closer.id, opener);
  }
}
