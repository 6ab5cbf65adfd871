// Tabs share a site's drafts, so what a row typed is read again before a step that may send it.
import type { Step } from '../../shared/entries.ts';
import { resultOf } from '../tools/results.ts';
import type { Execution } from './execution.ts';

type Move = Pick<Step, 'tool' | 'args'>;
type Typed = { target?: unknown; value: unknown };

const maySend = ({ tool, args }: Move): boolean =>
  tool === 'click' || tool === 'press_key' || (tool === 'fill_form' && 'submit' in Object(args));

const fieldsOf = ({ tool, args }: Move): Typed[] =>
  tool === 'fill' ? [Object(args)] : tool === 'fill_form' ? (Object(args).elements ?? []) : [];

/** The fields that were typed earlier, less those that this step sets anew. */
function typedBefore({ tabOwner: { variables } }: Execution, move: Move): Typed[] {
  const anew = new Set(fieldsOf(move).map(({ target }) => JSON.stringify(target)));
  const typed = (variables.get('own', 'typed') ?? []) as Typed[];
  return typed.filter(({ target }) => !anew.has(JSON.stringify(target)));
}

/** After a step that may have sent the fields or left their page, they are the site's to change. */
export function noteTyped(execution: Execution, step: Step): void {
  const letsGo = maySend(step) || step.navigated || ['navigate_page', 'new_page', 'select_page'].includes(step.tool);
  const typed = letsGo ? [] : [...typedBefore(execution, step), ...fieldsOf(step)];
  execution.tabOwner.variables.set('own', 'typed', typed);
}

export async function readBack(execution: Execution, next: Move): Promise<void> {
  const elements = maySend(next) ? typedBefore(execution, next) : [];
  if (elements.length > 0) resultOf(await execution.scope.execute(execution.services.checkFields, { elements }));
}
