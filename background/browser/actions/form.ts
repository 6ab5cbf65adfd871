import { z } from 'zod';
import { controlOf, say } from '../../../shared/call-sentence.ts';
import { messageOf, RefusedError } from '../../../shared/errors.ts';
import type { Field, PlainEntry, Target } from '../../../shared/page-protocol.ts';
import type { Reach, ToolOutput } from '../../tools/tool.ts';
import { Action } from '../action.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { DialogOpenError, ignoring, PageGoneError } from '../errors.ts';
import { Filling } from '../filling.ts';
import type { Page } from '../page.ts';
import { elementArgs, type Handle, named, resolve, search, uidOrTarget } from '../targets.ts';
import { clickOn } from './pointer.ts';

const TYPED = new Set(['text', 'rich', 'code']);
const SECRET = '{{secret:';
const entry = z.strictObject({ ...elementArgs, value: z.string() });
type Entry = z.output<typeof entry>;

function reachOfFilling({ context }: Page, written: string, value = written): (field: Field) => Omit<Reach, 'site'> {
  return ({ label, kind, isSensitive }) => {
    if (isSensitive && value === written) context.conceal(value);
    return {
      access: 'act',
      isRepeatable: true,
      action: `Fill ${label}`,
      shown: say('fill', controlOf(label)),
      text: kind === 'toggle' ? undefined : written,
    };
  };
}

/** Gives the field as it was last seen, and after that looks again. */
function inspector({ frame, ref }: Handle, seen?: Field | null): () => Promise<Field> {
  const unused = seen ? [seen] : [];
  return async () => unused.pop() ?? frame.call('field', ref);
}

async function begin(
  action: Action,
  found: Handle | undefined,
  { target, value: written }: Entry,
  isLast: boolean,
): Promise<Filling> {
  // A target is looked up again if earlier values have changed the form.
  const look = async (): Promise<Field | null | undefined> =>
    found?.frame.call(target ? 'unchangedField' : 'field', found.ref).catch(ignoring(PageGoneError));
  const seen = await look().catch(async (error: unknown) => {
    if (!(error instanceof RefusedError && action.hasBegun)) throw error;
    // What was typed before may yet enable or show the field.
    await action.settle();
    return look();
  });
  const handle = found && (seen || !target) ? found : await resolve(action.page, target);
  const value = action.page.context.reveal(written, handle.frame.site);
  if (value !== written) await (await action.page.top()).call('reserveFor', 'secret');
  const field = await action.permit(handle.frame, inspector(handle, seen), reachOfFilling(action.page, written, value));
  const filling = new Filling(action, handle.frame, field, value, value !== written);
  await filling.enter(isLast || !TYPED.has(field.kind));
  return filling;
}

/** Types the simple fields at the head of the list together. They are read back later, like any other. */
async function beginPlain(action: Action, handles: (Handle | undefined)[], entries: Entry[]): Promise<Filling[]> {
  const frame = handles[0]?.frame;
  const requests: PlainEntry[] = [];
  for (const [index, { value, target }] of entries.entries()) {
    const handle = handles[index];
    if (!handle || handle.frame.documentId !== frame?.documentId || value.includes(SECRET)) break;
    requests.push({ ref: handle.ref, value, isByTarget: target !== undefined });
  }
  if (!frame || requests.length < 2) return [];
  const fields = (await frame.call('plainFields', requests).catch(ignoring(PageGoneError))) ?? [];
  const fillings: Filling[] = [];
  for (const [index, { ref, value }] of requests.slice(0, fields.length).entries()) {
    const field = await action.permit(
      frame,
      inspector({ frame, ref }, fields[index]),
      reachOfFilling(action.page, value),
    );
    fillings.push(new Filling(action, frame, field, value));
  }
  return fillings.length > 0 ? fillings.slice(0, await frame.call('typePlain', requests.slice(0, fields.length))) : [];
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
    if (candidates.some(({ isSensitive }) => isSensitive) && !value.includes(SECRET)) page.context.conceal(value);
    return candidates.length === 1 ? candidates[0] : undefined;
  });
  return Promise.all(handles);
}

async function fillAll(page: Page, entries: Entry[], submit?: string | Target): Promise<ToolOutput> {
  using action = await Action.on(page);
  const handles = await preview(page, entries);
  const button = typeof submit === 'string' ? await resolve(page, submit) : undefined;

  const fillings: Filling[] = [];
  let held: string[] = [];
  let clicked = '';
  try {
    while (fillings.length < entries.length) {
      const from = fillings.length;
      // A page takes only real input as the user's presence, so the last thing that is done must be that.
      const plain = await beginPlain(action, handles.slice(from), entries.slice(from, submit ? undefined : -1));
      const begun =
        plain.length > 0
          ? plain
          : [await begin(action, handles[from], entries[from] as Entry, from === entries.length - 1)];
      for (const filling of begun) {
        const isLast = fillings.push(filling) === entries.length;
        if (submit !== undefined) await filling.leave({ isLast });
        // A choice often loads or shows the next field.
        if (!TYPED.has(filling.field.kind) || isLast) await action.settle();
      }
    }
    held = await Filling.confirmAll(fillings);
    if (submit !== undefined) clicked = `\n${await clickOn(action, button ?? (await resolve(page, submit)))}`;
  } catch (error) {
    if (!(error instanceof Error) || error instanceof DOMException || (entries.length === 1 && submit === undefined))
      throw error;
    const progress = `Entered ${error instanceof DialogOpenError ? 'at least ' : ''}${fillings.length} of ${entries.length} values${submit === undefined || held.length === entries.length ? '' : ', and did not submit'}. `;
    throw Object.assign(error, { message: progress + (error instanceof DialogOpenError ? '' : messageOf(error)) });
  }
  const isUnfinished = submit === undefined && fillings.at(-1)?.field.waitsForLeaving;
  const advice = isUnfinished ? ' The page takes it once the focus leaves: click on, or press Tab.' : '';
  return await action.report(`Filled ${held.join('; ')}.${advice}${clicked}`);
}

const fillElement = defineBrowserTool({
  name: 'fill',
  description: 'Set a field: text, editor, select or combobox by label, checkbox by true/false, ISO date, range.',
  schema: entry,
  effect: 'write',
  handler: (args, page) => fillAll(page, [args]),
});

const fillForm = defineBrowserTool({
  name: 'fill_form',
  description: 'Fill several fields, then click submit (uid or target) if given.',
  schema: z.strictObject({ elements: z.array(entry).min(1), submit: uidOrTarget.optional() }),
  effect: 'write',
  timeoutMs: 90_000,
  handler: ({ elements, submit }, page) => fillAll(page, elements, submit),
});

export const formTools = [fillElement, fillForm];
