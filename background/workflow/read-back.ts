// Tabs share a site's drafts, so what a row entered is read again just before each step that may send it.
import type { Entry, Step } from '../../shared/entries.ts';
import { ToolExecutionError } from '../../shared/errors.ts';
import type { Target } from '../../shared/page-protocol.ts';
import type { Finding } from '../browser/actions/replay.ts';
import { echoOf } from '../browser/echo.ts';
import { resultOf } from '../tools/results.ts';
import type { Tool } from '../tools/tool.ts';
import type { Execution } from './execution.ts';
import { extendTrail } from './page-trail.ts';

type Move = Pick<Step, 'tool' | 'args'>;
/** `failed` is a part of the call that has been tried already. */
export type Call = { tool: Tool | string; args: unknown; failed?: Entry<Step> };
export type Field = { target?: Target; value?: string };

export const maySend = ({ tool, args }: Move): boolean =>
  ['click', 'press_key', 'drag_element', 'attach_file'].includes(tool) ||
  (tool === 'fill_form' && 'submit' in Object(args));

export function fieldsOf({ tool, args }: Move): Field[] {
  const fields = tool === 'fill' ? [Object(args)] : tool === 'fill_form' ? (Object(args).elements ?? []) : [];
  return fields.map(({ target, value }: Field) => ({ target, value: String(value) }));
}

/** What the page has for each of the fields. */
export async function findingsOf({ scope, services }: Execution, fields: Field[]): Promise<Finding[]> {
  if (fields.length === 0) return [];
  return resultOf(await scope.execute(services.looks.checkFields, { elements: fields })) as Finding[];
}

/** The fields that were entered earlier, less those that this step sets anew. */
function typedBefore({ tabOwner: { variables } }: Execution, move: Move): Field[] {
  const anew = new Set(fieldsOf(move).map(({ target }) => JSON.stringify(target)));
  const typed = (variables.get('own', 'typed') ?? []) as Field[];
  return typed.filter(({ target }) => !anew.has(JSON.stringify(target)));
}

/** A press may take a field's value, as "Add tag" does, or complete it, as a suggestion does. */
async function stillOwn(execution: Execution, typed: Field[]): Promise<Field[]> {
  // The press may have opened a dialog, and then nothing can be read.
  const findings = await findingsOf(execution, typed).catch((): Finding[] => []);
  return typed.filter(({ value = '' }, index) => {
    const { state, held = '' } = findings[index] ?? {};
    return state !== 'differs' || !(/^(?:true|false|)$/.test(held) || echoOf(['', value])(held));
  });
}

/** Once the fields are sent, or their page is left, they are the site's to change. */
export async function noteTyped(execution: Execution, step: Move & Partial<Step>): Promise<void> {
  const hasLeft = step.navigated || ['navigate_page', 'new_page', 'select_page'].includes(step.tool);
  // A page may send each file, or each value, as it comes, while the form has yet to be sent.
  const wasSent = step.commit && step.tool !== 'attach_file' && (maySend(step) || step.tool === 'handle_dialog');
  const typed = [...typedBefore(execution, step), ...fieldsOf(step).filter(({ target }) => target)];
  const kept = hasLeft || wasSent ? [] : maySend(step) ? await stillOwn(execution, typed) : typed;
  execution.tabOwner.variables.set('own', 'typed', kept);
}

/** Throws if a field has changed. Resolves to what is left of the call. */
export async function readBack(execution: Execution, call: Call & { tool: Tool }, timeoutMs?: number): Promise<Call> {
  const move = { tool: call.tool.name, args: call.args };
  const typed = maySend(move) ? typedBefore(execution, move) : [];
  if (typed.length === 0) return call;
  let rest: Call = call;
  if (move.tool === 'fill_form') {
    // It reads its own fields back, but the earlier ones too have to be read between the typing and the click.
    const { submit, elements } = Object(move.args);
    const { approved } = execution.options;
    const filled = await execution.scope.execute(call.tool, { elements }, { timeoutMs, approved });
    if (filled.status !== 'done') return { ...call, failed: filled };
    extendTrail(execution, filled);
    await noteTyped(execution, filled);
    rest = { tool: 'click', args: typeof submit === 'string' ? { uid: submit } : { target: submit } };
  }
  const changed = (await findingsOf(execution, typed)).find(({ state }) => state === 'differs');
  if (!changed) return rest;
  throw new ToolExecutionError(
    `${changed.label} no longer holds this row's value. The site may share drafts between tabs: use one tab.`,
  );
}
