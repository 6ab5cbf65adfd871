import { ValidationError } from '../../shared/errors.ts';
import type { Workflow } from '../../shared/workflow.ts';
import type { Scope } from '../tools/tool.ts';
import type { Services } from './execution.ts';

/** Refuses a workflow that is bound to stop for want of a model, before its earlier steps send anything. */
export async function requireModel(
  { nodes, edges, config }: Workflow,
  { model }: Services,
  scope: Scope,
): Promise<void> {
  const node = nodes.find(({ type }) => type === 'LLM' || type === 'AGENT');
  const mayDoWithout =
    config?.continueOnError || edges.some(({ when }) => when) || nodes.some(({ type }) => type === 'FORK');
  if (!node || mayDoWithout || (await model.isSetUp(scope))) return;
  throw new ValidationError(
    `Node "${node.id}": No model is set up. Choose one in the side panel, or pass --provider and --model.`,
  );
}
