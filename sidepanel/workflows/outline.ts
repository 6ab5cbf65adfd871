// A workflow as the editor's form holds it. It need not be valid, and its edges name steps by keys that outlast a renaming.
import { z } from 'zod';
import { parse } from '../../shared/rpc.ts';
import { type Edge, NODE_TYPES, type NodeType } from '../../shared/workflow.ts';
import type { DraftNode } from './node-sentence.ts';

const Showable = z.looseObject({
  nodes: z
    .array(
      z.looseObject({
        id: z.string(),
        type: z.enum(NODE_TYPES),
        name: z.string().optional(),
        config: z.record(z.string(), z.unknown()).default({}),
      }),
    )
    .refine((nodes) => new Set(nodes.map(({ id }) => id)).size === nodes.length, 'Two nodes have the same id'),
  edges: z.array(z.looseObject({ from: z.string(), to: z.string(), when: z.string().optional() })),
});

export interface OutlineStep {
  key: string;
  isNew?: boolean;
  node: DraftNode;
  /** What it held as each type that it has been, since the arrow keys pass through them all. */
  configs?: Partial<Record<NodeType, DraftNode['config']>>;
}

export interface OutlineEdge extends Edge {
  key: string;
}

export interface Outline {
  /** All but the nodes and the edges. */
  head: Record<string, unknown>;
  steps: OutlineStep[];
  edges: OutlineEdge[];
}

export interface StepProps {
  step: OutlineStep;
  outline: Outline;
  onChange(outline: Outline): void;
}

export function outlineOf(file: unknown): Outline {
  const { nodes, edges, ...head } = parse(Showable, file);
  return {
    head,
    steps: nodes.map((node) => ({ key: node.id, node })),
    edges: edges.map((edge, position) => ({ ...edge, key: String(position) })),
  };
}

export function fileOf({ head, steps, edges }: Outline): unknown {
  const ids = new Map(steps.map(({ key, node }) => [key, node.id]));
  return {
    ...head,
    nodes: steps.map(({ node }) => node),
    edges: edges.map(({ key: _, ...edge }) => ({
      ...edge,
      from: ids.get(edge.from) ?? edge.from,
      to: ids.get(edge.to) ?? edge.to,
    })),
  };
}

export function withNode(outline: Outline, step: OutlineStep, change: Partial<DraftNode>): Outline {
  const changed = { ...step, node: { ...step.node, ...change } };
  return { ...outline, steps: outline.steps.map((other) => (other.key === step.key ? changed : other)) };
}

export function withType(outline: Outline, step: OutlineStep, type: NodeType): Outline {
  const configs = { ...step.configs, [step.node.type]: step.node.config };
  return withNode(outline, { ...step, configs }, { type, config: configs[type] ?? {} });
}

function defaultEdgeOf({ edges }: Outline, key: string): OutlineEdge | undefined {
  return edges.find(({ from, when }) => from === key && when === undefined);
}

const newEdge = (from: string, to: string): OutlineEdge => ({ key: crypto.randomUUID(), from, to });

/** Returns the steps with a new one after this, and its key. */
function insertAfter(steps: OutlineStep[], key: string): [OutlineStep[], string] {
  let count = 1;
  while (steps.some(({ node }) => node.id === `step${count}`)) count++;
  const added: OutlineStep = {
    key: crypto.randomUUID(),
    isNew: true,
    node: { id: `step${count}`, type: 'TOOL', config: {} },
  };
  return [steps.flatMap((step) => (step.key === key ? [step, added] : step)), added.key];
}

/** The edge leads to a new step, which leads on to where the edge did. */
export function withStepOn(outline: Outline, edge: OutlineEdge): Outline {
  const [steps, added] = insertAfter(outline.steps, edge.from);
  const edges = outline.edges.map((other) => (other === edge ? { ...edge, to: added } : other));
  return { ...outline, steps, edges: [...edges, newEdge(added, edge.to)] };
}

/** The new step goes between this one and the one that follows it by default. */
export function withStepAfter(outline: Outline, key: string): Outline {
  const onward = defaultEdgeOf(outline, key);
  if (onward) return withStepOn(outline, onward);
  const [steps, added] = insertAfter(outline.steps, key);
  const end = steps.findLast(({ node }) => node.type === 'END');
  return {
    ...outline,
    steps,
    edges: [...outline.edges, newEdge(key, added), ...(end ? [newEdge(added, end.key)] : [])],
  };
}

/** Only a fork has several edges without a condition. Elsewhere the new one needs one, and is tried before the default. */
export function withBranch(outline: Outline, { key, node }: OutlineStep): Outline {
  const { steps, edges } = outline;
  const onward = defaultEdgeOf(outline, key);
  const added = newEdge(key, onward?.to ?? steps.at(-1)?.key ?? '');
  if (!onward || node.type === 'FORK') return { ...outline, edges: [...edges, added] };
  return { ...outline, edges: [...edges.filter((edge) => edge !== onward), { ...added, when: '' }, onward] };
}

/** What led to the step leads on to the one that followed it by default. */
export function withoutStep(outline: Outline, key: string): Outline {
  const next = defaultEdgeOf(outline, key)?.to;
  const bypass = (edge: OutlineEdge): OutlineEdge | [] =>
    edge.to !== key ? edge : next && next !== key ? { ...edge, to: next } : [];
  return {
    ...outline,
    steps: outline.steps.filter((step) => step.key !== key),
    edges: outline.edges.filter(({ from }) => from !== key).flatMap(bypass),
  };
}
