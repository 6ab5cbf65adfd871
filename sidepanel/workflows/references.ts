// Keeps what refers to a step or an input true while the workflow is edited.
import { type Path, readComparison, referenceIn, writeComparison } from './comparison.ts';
import { type Outline, type OutlineStep, withNode } from './outline.ts';

const CONDITION_FIELDS = ['while', 'breakWhen'];
/** A reference means nothing in these, or means a step of another workflow. */
const VERBATIM_FIELDS = ['code', 'workflow', 'outputSchema', 'expression'];

function mapValues(fields: object, map: (value: unknown, name: string) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, map(value, name)]));
}

/** References and the conditions that lists can express follow the step to its new id. Other CEL is left alone. */
export function withId(outline: Outline, step: OutlineStep, id: string): Outline {
  const old = step.node.id;
  function inTemplate(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(inTemplate);
    if (value && typeof value === 'object') return mapValues(value, inTemplate);
    if (typeof value !== 'string') return value;
    return value.replace(/(?<=\{\{\s*nodes\.)[^.{}\s]+/g, (named) => (named === old ? id : named));
  }
  function inCondition(condition: string): string {
    const read = readComparison(condition);
    if (!read) return condition;
    const path = read.path[0] === 'nodes' && read.path[1] === old ? read.path.with(1, id) : read.path;
    const value = referenceIn(read.value) ? String(inTemplate(read.value)) : read.value;
    return path === read.path && value === read.value ? condition : writeComparison({ ...read, path, value });
  }
  function inConfig(value: unknown, field: string): unknown {
    if (CONDITION_FIELDS.includes(field)) return inCondition(String(value));
    return VERBATIM_FIELDS.includes(field) ? value : inTemplate(value);
  }
  const { head, steps, edges } = withNode(outline, step, { id });
  return {
    head,
    steps: steps.map((other) => ({
      ...other,
      node: { ...other.node, config: mapValues(other.node.config, inConfig) },
    })),
    edges: edges.map((edge) => ({ ...edge, when: edge.when && inCondition(edge.when) })),
  };
}

/** A comparison takes what is missing to be empty, so one about a removed step or input would go wrong unnoticed. */
export function findDangling({ head, steps, edges }: Outline): { id: string; name: string } | undefined {
  const { properties, additionalProperties } = Object(head.inputs);
  const ids = new Set(steps.map(({ node }) => node.id));
  function isGone([root, name]: Path): boolean {
    if (name === undefined) return false;
    if (root === 'nodes') return !ids.has(name);
    return root === 'input' && properties && !additionalProperties && !Object.hasOwn(properties, name);
  }
  const leaving = Map.groupBy(edges, ({ from }) => from);
  for (const { key, node } of steps) {
    const conditions = [
      ...(leaving.get(key) ?? []).map(({ when }) => when),
      ...CONDITION_FIELDS.map((field) => node.config[field]),
    ];
    const paths = conditions.flatMap((condition) => {
      const read = typeof condition === 'string' && readComparison(condition);
      return read ? [read.path, referenceIn(read.value) ?? []] : [];
    });
    const name = paths.find(isGone)?.[1];
    if (name) return { id: node.id, name };
  }
  return undefined;
}
