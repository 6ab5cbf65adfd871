// Looks that replay takes for itself. No model is offered them.
import { z } from 'zod';
import { RefusedError, TimeoutError } from '../../../shared/errors.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { echoOf } from '../echo.ts';
import { ignoring } from '../errors.ts';
import type { Frame } from '../frame.ts';
import type { Page } from '../page.ts';
import { complainingSentences, withoutRefusals } from '../refusals.ts';
import { SnapshotManager } from '../snapshot-manager.ts';
import { elementArgs, type Handle, search, searchUntilFound } from '../targets.ts';
import { takeScreenshot } from './screenshot.ts';

const CHECK_MS = 20_000;
const SIGN_IN_PATH = /\/(?:log|sign)[-_]?(?:in|on)(?:[/.]|$)/i;

/** `present` is an element whose value was not asked about, or cannot be compared. */
export interface Finding {
  state: 'absent' | 'present' | 'holds' | 'differs';
  label?: string;
  held?: string;
}

const seesSignIn = defineBrowserTool({
  name: 'check_sign_in',
  description: 'Tells whether the page wants the user to sign in.',
  schema: z.strictObject({}),
  effect: 'read',
  async handler(_, page) {
    const { url = '' } = await chrome.tabs.get(page.tab.id);
    // Many sites ask for the password only on a second page.
    const data =
      SIGN_IN_PATH.test(URL.parse(url)?.pathname ?? '') ||
      (await new SnapshotManager(page).read((top) => top.call('asksForPassword')));
    return { text: data ? 'The page wants a sign-in.' : 'The page wants no sign-in.', data };
  },
});

async function compare(page: Page, { frame, ref }: Handle, value: string): Promise<Finding> {
  const field = await frame.call('field', ref).catch(ignoring(RefusedError));
  if (!field || field.suggests || !['text', 'rich', 'native', 'select', 'toggle'].includes(field.kind))
    return { state: 'present' };
  const expected = page.context.reveal(value, frame.site);
  const reading = await frame.call('read', { ref: field.ref, expected });
  // These take a value in several spellings, and give it back in one.
  const matches =
    reading.matches ||
    (field.kind === 'native' && echoOf(['', expected])(reading.value)) ||
    (field.kind === 'select' && (await frame.call('isChosen', { ref: field.ref, value: expected }))) ||
    (field.kind === 'toggle' && !/^(?:true|false)$/.test(expected));
  return { state: matches ? 'holds' : 'differs', label: field.label, held: reading.value };
}

const checkFields = defineBrowserTool({
  name: 'check_fields',
  description: 'Tells of each element whether it is on the page, and whether it holds the value.',
  schema: z.strictObject({
    elements: z.array(z.object({ target: elementArgs.target.unwrap(), value: z.string().optional() })),
  }),
  effect: 'read',
  async handler({ elements }, page) {
    const targets = elements.map(({ target }) => target);
    const { found } = await search(page, (frame) => frame.call('locateAll', targets));
    const findings = elements.map(({ value }, at): Finding | Promise<Finding> => {
      const [match, twin] = found.filter(({ index }) => index === at);
      if (!match || twin) return { state: 'absent' };
      return value === undefined ? { state: 'present' } : compare(page, match, value);
    });
    const data = await Promise.all(findings);
    return { text: data.map(({ state }, at) => `${targets[at]?.name}: ${state}`).join(', '), data };
  },
});

/** What `pick` takes from the text of each frame. */
async function gather(page: Page, pick: (text: string) => string[]): Promise<string[]> {
  await page.top({ ask: true });
  const picked: string[] = [];
  await search(page, async (frame) => {
    const { text, frames } = await frame.call('words', false);
    picked.push(...pick(text));
    return { matches: [], total: 0, frames };
  });
  return picked;
}

const refusals = defineBrowserTool({
  name: 'check_refusals',
  description: 'Gives the sentences of the page that refuse. Behind a dialog, the page cannot be read.',
  schema: z.strictObject({}),
  effect: 'read',
  async handler(_, page) {
    if (page.tab.connection.dialog) return { text: 'A dialog is open.' };
    const data = await gather(page, complainingSentences);
    return { text: `${data.length} sentences refuse.`, data };
  },
});

const linesWith = defineBrowserTool({
  name: 'check_lines',
  description: 'Gives the lines of the page that show words and values.',
  schema: z.strictObject({ parts: z.array(z.string()) }),
  effect: 'read',
  async handler({ parts }, page) {
    const data = await gather(page, (text) => text.split('\n').filter(echoOf(parts)));
    return { text: `${data.length} lines show "${parts.join('')}".`, data };
  },
});

const checkText = defineBrowserTool({
  name: 'check_text',
  description: 'Waits for the page to show words and values, the values in any usual form.',
  schema: z.strictObject({
    parts: z.array(z.string()),
    withFields: z.boolean(),
    /** Lines that do not count. */
    stale: z.array(z.string()),
    /** If given, a sentence that refuses does not count, unless in these words. */
    excused: z.array(z.string()).optional(),
  }),
  effect: 'read',
  async handler({ parts, withFields, stale, excused }, page) {
    await page.top({ ask: true });
    const shows = echoOf(parts);
    async function ask(frame: Frame) {
      const { text, frames } = await frame.call('words', withFields);
      const fresh = text
        .split('\n')
        .filter((line) => !stale.includes(line))
        .join('\n');
      return { matches: [], total: Number(shows(excused ? withoutRefusals(fresh, excused) : fresh)), frames };
    }
    const { total } = await searchUntilFound(page, ask, CHECK_MS);
    if (total === 0) throw new TimeoutError(`The page does not show "${parts.join('')}".`);
    return { text: `The page shows "${parts.join('')}".` };
  },
});

/** It is for a person, so it needs no model that can see, and is not worth a question about a site. */
const screenshot = defineBrowserTool({
  ...takeScreenshot,
  timeoutMs: 5000,
  handler: (args, page) => page.top().then(() => takeScreenshot.handler(args, page)),
});

export const replayLooks = { seesSignIn, checkFields, linesWith, refusals, checkText, screenshot };
