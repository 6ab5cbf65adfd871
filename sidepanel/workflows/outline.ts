// A workflow as the editor's form holds it. It need not be valid, and its edges name steps by keys that outlast a renaming.
import { z } from 'zod';
import { parse } from '../../shared/rpc.ts';
import { type Edge, NODE_TYPES, type NodeType } from '../../shared/workflow.ts';

const Showable = z.looseObject({
  nodes: z
    .array(
      z.looseObject({
        id: z.string(),
        type: z.enum(NODE_TYPES),
        config: z.record(z.string(), z.unknown()).default({}),
      }),
    )
    .refine((nodes) => new Set(nodes.map(({ id }) => id)).size === nodes.length, 'Two nodes have the same id'),
  edges: z.array(z.looseObject({ from: z.string(), to: z.string(), when: z.string().optional() })),
});

export interface OutlineStep {
  key: string;
  isNew?: boolean;
  node: { id: string; type: NodeType; config: Record<string, unknown> };
}

export interface Outline {
  /** All but the nodes and the edges. */
  head: Record<string, unknown>;
  steps: OutlineStep[];
  edges: Edge[];
}

export function outlineOf(file: unknown): Outline {
  const { nodes, edges, ...head } = parse(Showable, file);
  return { head, steps: nodes.map((node) => ({ key: node.id, node })), edges };
}

export function fileOf({ head, steps, edges }: Outline): unknown {
  const ids = new Map(steps.map(({ key, node }) => [key, node.id]));
  return {
    ...head,
    nodes: steps.map(({ node }) => node),
    edges: edges.map((edge) => ({ ...edge, from: ids.get(edge.from) ?? edge.from, to: ids.get(edge.to) ?? edge.to })),
  };
}

function defaultEdgeOf({ edges }: Outline, key: string): Edge | undefined {
  return edges.find(({ from, when }) => from === key && when === undefined);
}

/** The new step goes between this one and the one that follows it by default. */
export function withStepAfter(outline: Outline, key: string): Outline {
  const { steps, edges } = outline;
  let count = 1;
  while (steps.some(({ node }) => node.id === `step${count}`)) count++;
  const added: OutlineStep = {
    key: crypto.randomUUID(),
    isNew: true,
    node: { id: `step${count}`, type: 'TOOL', config: {} },
  };
  const onward = defaultEdgeOf(outline, key);
  return {
    ...outline,
    steps: steps.flatMap((step) => (step.key === key ? [step, added] : step)),
    edges: [
      ...edges.map((edge) => (edge === onward ? { ...edge, from: added.key } : edge)),
      { from: key, to: added.key },
    ],
  };
}

/** What led to the step leads on to the one that followed it by default. */
export function withoutStep(outline: Outline, key: string): Outline {
  const next = defaultEdgeOf(outline, key)?.to;
  const bypass = (edge: Edge): Edge | [] =>
    edge.to !== key ? edge : next && next !== key ? { ...edge, to: next } : [];
  return {
    ...outline,
    steps: outline.steps.filter((step) => step.key !== key),
    edges: outline.edges.filter(({ from }) => from !== key).flatMap(bypass),
  };
}
