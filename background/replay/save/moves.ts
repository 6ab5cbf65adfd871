// The steps of a run that a replay needs, with targets in place of uids.
import type { Entry, Step } from '../../../shared/entries.ts';
import type { Target } from '../../../shared/page-protocol.ts';
import { servesRow } from './row-controls.ts';
import type { Inputs } from './values.ts';

/** These only showed the model something, or managed its tools. */
const LOOKS = [
  'take_snapshot',
  'find',
  'read_page',
  'take_screenshot',
  'list_pages',
  'list_files',
  'recall',
  'load_tools',
  'request_access',
  'create_tool',
  'get_workflow',
  'save_workflow',
];
/** These only hold other steps. */
const WRAPPERS = ['batch', 'run_task', 'agent'];
const TOGGLED = /^Clicked (?:checkbox|switch) .*, which is now (checked|unchecked)\./;

export interface Move {
  step: Entry<Step>;
  tool: string;
  /** None if the step cannot be said without a uid, a page id or a point, so that a model has to do it. */
  args?: Record<string, unknown>;
}

/** The steps in order, with those inside a wrapper in its place. Inside any other tool, they are that tool's business. */
export function stepsOf(entries: readonly Entry[], parent?: number): Entry<Step>[] {
  const inside = Map.groupBy(
    entries.filter((entry) => entry.type === 'step'),
    (step) => step.parent,
  );
  const within = (seq?: number): Entry<Step>[] =>
    (inside.get(seq) ?? []).flatMap((step) => (WRAPPERS.includes(step.tool) ? within(step.seq) : step));
  return within(parent).filter(({ status }) => status === 'done');
}

function targetOf(uid: string, { trace }: Step, inputs: Inputs): Target {
  const { role, name, row = [], hasTwins, group } = trace?.elements[uid] ?? {};
  // A page's one nameless field is still that field tomorrow. Its one nameless button may be any icon.
  if (name === undefined || (!name && !['textbox', 'searchbox'].includes(role ?? '')))
    throw new RangeError('The element has no name.');
  // Most links say by themselves where they lead.
  const texts = role === 'link' && !servesRow(trace?.elements[uid]) ? [] : row;
  // The longest is the least likely to be in the request by chance.
  const near =
    texts.filter((text) => inputs.mentions(text)).sort((a, b) => b.length - a.length)[0] ??
    (hasTwins ? row[0] : group?.label);
  if (hasTwins && !near) throw new RangeError('Nothing tells the element from its twins.');
  // What a recording saw as plain text may be a control to a run, which knows the page's listeners.
  return { ...(role !== 'text' && { role }), name, ...(near && { near }) };
}

function withTargets(args: Record<string, unknown>, step: Step, inputs: Inputs): Record<string, unknown> {
  const fields = Object.entries(args).map(([key, value]) => {
    const isUid = typeof value !== 'object' && (key === 'uid' || String(value) in (step.trace?.elements ?? {}));
    // One file is written as a plain value, so that it can become an input.
    if (key === 'paths' && Array.isArray(value) && value.length === 1) return [key, value[0]];
    if (key === 'elements' && Array.isArray(value))
      return [key, value.map((element) => withTargets(element, step, inputs))];
    if (!isUid || !['uid', 'submit', 'from_uid', 'to_uid', 'next'].includes(key)) return [key, value];
    return [key === 'uid' ? 'target' : key, targetOf(String(value), step, inputs)];
  });
  return Object.fromEntries(fields);
}

/** A field that the run could not match would fail every replay. */
function withMatchedFields({ args, data }: Step): Record<string, unknown> {
  const { fields, ...rest } = Object(args);
  const isMatched = (name: string): boolean => name in Object(Object(data).rows?.[0]);
  const matched = Array.isArray(fields)
    ? fields.filter(isMatched)
    : Object.fromEntries(Object.entries(Object(fields)).filter(([name]) => isMatched(name)));
  return { fields: matched, ...rest };
}

export function moveOf(step: Entry<Step>, inputs: Inputs): Move | undefined {
  const { tool, trace } = step;
  const args = tool === 'extract' ? withMatchedFields(step) : Object(step.args ?? {});
  if (LOOKS.includes(tool) || (tool === 'close_page' && args.pageId !== undefined)) return undefined;
  // A click that changed nothing and sent nothing was a failed attempt.
  if (
    tool === 'click' &&
    !step.commit &&
    step.text.endsWith('Nothing on the page changed.') &&
    !/download/i.test(step.text)
  )
    return undefined;
  if (tool === 'select_page') return { step, tool: 'navigate_page', args: { url: trace?.to } };
  // A box may be ticked already next time, and a click would then clear it.
  const state = tool === 'click' && TOGGLED.exec(step.text)?.[1];
  try {
    if (state) {
      const { target } = withTargets(args, step, inputs);
      return { step, tool: 'fill', args: { target, value: String(state === 'checked') } };
    }
    return { step, tool, args: tool === 'click_at' ? undefined : withTargets(args, step, inputs) };
  } catch (error) {
    if (error instanceof RangeError) return { step, tool };
    throw error;
  }
}
