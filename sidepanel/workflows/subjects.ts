// The values that a condition can be about.
import { t } from '../i18n.ts';
import type { Schema } from '../ui/schema-form.tsx';
import { isReadable, type Path, TESTS, type Test } from './comparison.ts';
import { type DraftNode, labelled, numberedTitle } from './node-sentence.ts';
import type { Outline } from './outline.ts';

export interface Subject {
  group: 'inputs' | 'variables' | 'results';
  path: Path;
  label: string;
  /** Its JSON type, where that is known. */
  type?: string;
}

const AMOUNT_TESTS: Test[] = ['is', 'isNot', 'more', 'atLeast', 'less', 'atMost', 'empty', 'filled'];
const TESTS_BY_TYPE: Record<string, Test[]> = {
  string: TESTS.filter((test) => test !== 'yes' && test !== 'no'),
  number: AMOUNT_TESTS,
  integer: AMOUNT_TESTS,
  boolean: ['yes', 'no'],
  array: ['empty', 'filled'],
  object: ['empty', 'filled'],
};
const WITHOUT_RESULT = ['START', 'END', 'ROUTE', 'FORK', 'LOOP_START', 'VARIABLE'];

export const testsFor = (type = ''): readonly Test[] => TESTS_BY_TYPE[type] ?? TESTS;
export const hasParts = ({ type }: Subject): boolean => !type || type === 'array' || type === 'object';
export const hasResult = ({ type }: DraftNode): boolean => !WITHOUT_RESULT.includes(type);

const typeOf = ({ type }: Schema): string | undefined => (typeof type === 'string' ? type : undefined);

/** As much as is known of a node's result. */
function resultOf({ type, config }: DraftNode): Schema {
  if (type === 'LLM') return Object(config.outputSchema ?? { type: 'string' });
  if (type === 'USER_INTERACTION') return { type: (config.kind ?? 'text') === 'text' ? 'string' : 'boolean' };
  if (type === 'AGENT') return { type: 'string' };
  if (type === 'LOOP_END' || config.toolName === 'query_rows') return { type: 'array' };
  if (config.toolName === 'read_page')
    return { type: 'object', properties: { markdown: { type: 'string', title: t('pageText') } } };
  if (config.toolName === 'extract')
    return { type: 'object', properties: { rows: { type: 'array', title: t('foundRows') } } };
  return {};
}

function fieldsOf({ properties }: Schema, group: Subject['group'], parent: Path): Subject[] {
  return Object.entries(properties ?? {})
    .filter(([name]) => !name.includes('.'))
    .map(([name, field]) => ({
      group,
      path: [...parent, name],
      label: Object(field).title ?? name,
      type: typeOf(Object(field)),
    }));
}

function resultsOf(node: DraftNode, position: number): Subject[] {
  const [result, path, title] = [resultOf(node), ['nodes', node.id], numberedTitle(node, position)];
  const parts = fieldsOf(result, 'results', path).map((part) => ({ ...part, label: labelled(title, part.label) }));
  return [...parts, { group: 'results', path, label: title, type: typeOf(result) }];
}

function variablesOf({ type, config }: DraftNode): unknown[] {
  if (type === 'LOOP_START') return [config.over === undefined ? '' : (config.as ?? 'item'), config.indexAs ?? 'index'];
  return type === 'VARIABLE' ? [config.name ?? ''] : [];
}

/** What there is once the step has run. */
export function subjectsAfter({ head, steps, edges }: Outline, key: string): Subject[] {
  const incoming = Map.groupBy(edges, ({ to }) => to);
  const earlier = new Set([key]);
  for (const later of earlier) for (const { from } of incoming.get(later) ?? []) earlier.add(from);
  const variables = [
    ...Object.keys(Object(head.config).variables ?? {}),
    ...steps.flatMap(({ node }) => variablesOf(node)).map(String),
  ];
  return [
    ...fieldsOf(Object(head.inputs), 'inputs', ['input']),
    ...[...new Set(variables)]
      .filter(isReadable)
      .map((name): Subject => ({ group: 'variables', path: [name], label: name })),
    ...steps.flatMap((step, position) =>
      earlier.has(step.key) && hasResult(step.node) ? resultsOf(step.node, position) : [],
    ),
  ];
}

/** The subject that is the path, or else one that it is a part of. */
export function subjectOf(path: Path, subjects: Subject[]): Subject | undefined {
  return subjects.find(
    (subject) =>
      subject.path.every((key, depth) => key === path[depth]) &&
      (subject.path.length === path.length || hasParts(subject)),
  );
}
