import { z } from 'zod';
import { messageOf } from '../../../shared/errors.ts';
import type { Field, Target } from '../../../shared/page-protocol.ts';
import type { ToolOutput } from '../../tools/tool.ts';
import { Action } from '../action.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { DialogOpenError, ignoring, PageGoneError } from '../errors.ts';
import { Filling } from '../filling.ts';
import type { Page } from '../page.ts';
import { elementArgs, type Handle, named, resolve, uidOrTarget } from '../targets.ts';
import { clickOn } from './pointer.ts';

const TYPED = new Set(['text', 'rich', 'code']);
const entry = z.strictObject({ ...elementArgs, value: z.string() });
type Entry = z.output<typeof entry>;

async function begin(action: Action, { frame, ref }: Handle, written: string): Promise<Filling> {
  const { context } = action.page;
  const value = context.reveal(written, frame.site);
  const reachOf = ({ label, kind, isSensitive }: Field) => {
    if (isSensitive && value === written) context.conceal(value);
    return { access: 'act', action: `Fill ${label}`, text: kind === 'toggle' ? undefined : written } as const;
  };
  const field = await action.permit(frame, () => frame.call('field', ref), reachOf);
  const filling = new Filling(action, frame, field, value, value !== written);
  await filling.enter().catch(ignoring(PageGoneError));
  return filling;
}

/** Passwords must stay out of the record even if the call fails before it gets to them. */
async function concealSensitive(page: Page, handle: Handle, value: string): Promise<void> {
  const { isSensitive } = await handle.frame.call('inspect', handle.ref);
  if (isSensitive && !value.includes('{{secret:')) page.context.conceal(value);
}

async function fillAll(page: Page, entries: Entry[], submit?: string | Target): Promise<ToolOutput> {
  using action = await Action.on(page);
  // Uids are checked before anything is typed, as typing changes rows. A target may appear only later.
  const early = async (element?: string | Target): Promise<Handle | undefined> =>
    typeof element === 'object' ? undefined : resolve(page, element);
  const handles = await Promise.all(
    entries.map(async ({ value, ...args }) => {
      const handle = await early(named(args));
      if (handle) await concealSensitive(page, handle, value);
      return handle;
    }),
  );
  const button = submit === undefined ? undefined : await early(submit);

  const fillings: Filling[] = [];
  const held: string[] = [];
  try {
    for (const [index, { value, target }] of entries.entries()) {
      const filling = await begin(action, handles[index] ?? (await resolve(page, target)), value);
      fillings.push(filling);
      // A choice often loads or shows the next field.
      if (!TYPED.has(filling.field.kind) || index === entries.length - 1) await action.settle();
    }
    for (const filling of fillings) held.push(await filling.confirm());
    const clicked = submit === undefined ? '' : `\n${await clickOn(action, button ?? (await resolve(page, submit)))}`;
    held.push(clicked);
  } catch (error) {
    if (!(error instanceof Error) || error instanceof DOMException || (entries.length === 1 && submit === undefined))
      throw error;
    const progress = `Entered ${fillings.length} of ${entries.length} values${submit === undefined || held.length === entries.length ? '' : ', and did not submit'}. `;
    throw Object.assign(error, { message: progress + (error instanceof DialogOpenError ? '' : messageOf(error)) });
  }
  const clicked = held.pop();
  return await action.report(`Filled ${held.join('; ')}.${clicked}`);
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
