import { ExecutionError } from '../../shared/errors.ts';
import type { WorkflowContext } from './workflow-context.ts';

export class Router {
  constructor(private readonly graph: WorkflowContext) {}

  /** The first edge whose condition holds, or else the one that has none. */
  selectNextNode(nodeId: string, names: Record<string, unknown>): string {
    const edges = this.graph.edgesFrom(nodeId);
    const edge =
      edges.find(({ when }) => when !== undefined && this.graph.expression(when).holds(names)) ??
      edges.find(({ when }) => when === undefined);
    if (!edge) throw new ExecutionError(`No edge from "${nodeId}" matches, and it has no default edge.`);
    return edge.to;
  }

  /** Where a FORK's branches start: on every edge, but for those whose condition is false. */
  selectBranches(nodeId: string, names: Record<string, unknown>): string[] {
    return this.graph
      .edgesFrom(nodeId)
      .filter(({ when }) => when === undefined || this.graph.expression(when).holds(names))
      .map(({ to }) => to);
  }
}
