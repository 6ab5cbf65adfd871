import { z } from 'zod';
import { messageOf } from '../../../shared/errors.ts';
import type { Field, Target } from '../../../shared/page-protocol.ts';
import type { ToolOutput } from '../../tools/tool.ts';
import { Action } from '../action.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { DialogOpenError, ignoring, PageGoneError } from '../errors.ts';
import { Filling } from '../filling.ts';
import type { Page } from '../page.ts';
import { elementArgs, type Handle, named, resolve, search, uidOrTarget } from '../targets.ts';
import { clickOn } from './pointer.ts';

const TYPED = new Set(['text', 'rich', 'code']);
const entry = z.strictObject({ ...elementArgs, value: z.string() });
type Entry = z.output<typeof entry>;

async function begin(
  action: Action,
  handle: Handle | undefined,
  { target, value: written }: Entry,
  isLast: boolean,
): Promise<Filling> {
  // A target is looked up again if earlier values have changed the form.
  let inspected = target && (await handle?.frame.call('unchangedField', handle.ref).catch(ignoring(PageGoneError)));
  const { frame, ref } = handle && (inspected || !target) ? handle : await resolve(action.page, target);
  async function inspect(): Promise<Field> {
    const field = inspected || (await frame.call('field', ref));
    inspected = undefined;
    return field;
  }
  const { context } = action.page;
  const value = context.reveal(written, frame.site);
  if (value !== written) await (await action.page.top()).call('reserveFor', 'secret');
  const reachOf = ({ label, kind, isSensitive }: Field) => {
    if (isSensitive && value === written) context.conceal(value);
    return {
      access: 'act',
      isRepeatable: true,
      action: `Fill ${label}`,
      text: kind === 'toggle' ? undefined : written,
    } as const;
  };
  const field = await action.permit(frame, inspect, reachOf);
  const filling = new Filling(action, frame, field, value, value !== written);
  await filling.enter(isLast || !TYPED.has(field.kind));
  return filling;
}

/**
 * Looks the fields up before anything is typed or recorded: typing changes rows, and a password must be known for one
 * before the first field's intent is written. A target may be for a field that appears only later.
 */
async function preview(page: Page, entries: Entry[]): Promise<(Handle | undefined)[]> {
  const elements = entries.map(named);
  const targets = elements.filter((element) => typeof element === 'object');
  const { found } =
    targets.length > 0 ? await search(page, (frame) => frame.call('locateAll', targets)) : { found: [] };
  const handles = entries.map(async ({ value }, at) => {
    const element = elements[at];
    const candidates =
      typeof element === 'object'
        ? found.filter(({ index }) => index === targets.indexOf(element))
        : [{ ...(await resolve(page, element)), isSensitive: page.named[element ?? '']?.isSensitive }];
    if (candidates.some(({ isSensitive }) => isSensitive) && !value.includes('{{secret:')) page.context.conceal(value);
    return candidates.length === 1 ? candidates[0] : undefined;
  });
  return Promise.all(handles);
}

async function fillAll(page: Page, entries: Entry[], submit?: string | Target): Promise<ToolOutput> {
  using action = await Action.on(page);
  const handles = await preview(page, entries);
  const button = typeof submit === 'string' ? await resolve(page, submit) : undefined;

  const fillings: Filling[] = [];
  const held: string[] = [];
  let clicked = '';
  try {
    for (const [index, one] of entries.entries()) {
      const isLast = index === entries.length - 1;
      const filling = await begin(action, handles[index], one, isLast);
      fillings.push(filling);
      if (submit !== undefined) await filling.leave({ isLast });
      // A choice often loads or shows the next field.
      if (!TYPED.has(filling.field.kind) || isLast) await action.settle();
    }
    await Filling.confirmAll(fillings, (words) => held.push(words));
    if (submit !== undefined) clicked = `\n${await clickOn(action, button ?? (await resolve(page, submit)))}`;
  } catch (error) {
    if (!(error instanceof Error) || error instanceof DOMException || (entries.length === 1 && submit === undefined))
      throw error;
    const progress = `Entered ${fillings.length} of ${entries.length} values${submit === undefined || held.length === entries.length ? '' : ', and did not submit'}. `;
    throw Object.assign(error, { message: progress + (error instanceof DialogOpenError ? '' : messageOf(error)) });
  }
  const isUnfinished = submit === undefined && fillings.at(-1)?.field.waitsForLeaving;
  const advice = isUnfinished ? ' The page takes it once the focus leaves: click on, or press Tab.' : '';
  return await action.report(`Filled ${held.join('; ')}.${advice}${clicked}`);
}

const fill = defineBrowserTool({
  name: 'fill',
  description: 'Set a field: text, editor, select or combobox by label, checkbox by true/false, ISO date, range.',
  schema: entry,
  effect: 'write',
  handler: (args, page) => fillAll(page, [args]),
});

const fillForm = defineBrowserTool({
  name: 'fill_form',
  description: 'Fill several fields, then click submit if given.',
  schema: z.strictObject({ elements: z.array(entry).min(1), submit: uidOrTarget.optional() }),
  effect: 'write',
  timeoutMs: 90_000,
  handler: ({ elements, submit }, page) => fillAll(page, elements, submit),
});

export const formTools = [fill, fillForm];
