import type { Workflow } from '../../shared/workflow.ts';

/** `nodes` other than as `nodes.ID` or `nodes.?ID`: whole, with an index or with a method. */
const ANY_OUTPUT = /\bnodes\b(?!\.\??\w)|\bnodes\.\w+(?:\s|\\[nt])*\(/;

/** Tells whether a reference or a condition may name a node's output. It errs towards yes. */
export function namedOutputs({ nodes, edges }: Pick<Workflow, 'nodes' | 'edges'>): (id: string) => boolean {
  const source = JSON.stringify([nodes, edges]);
  if (ANY_OUTPUT.test(source)) return () => true;
  const firstWords = new Set(source.match(/(?<=\bnodes\.\??)\w+/g));
  return (id) => firstWords.has(/^\w*/.exec(id)?.[0] ?? '');
}
