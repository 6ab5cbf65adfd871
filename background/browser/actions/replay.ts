// Looks that replay takes for itself. No model is offered them.
import { z } from 'zod';
import { defineBrowserTool } from '../browser-tool.ts';
import { RefusedError } from '../errors.ts';
import { SnapshotManager } from '../snapshot-manager.ts';
import { elementArgs, search } from '../targets.ts';

export const seesSignIn = defineBrowserTool({
  name: 'check_sign_in',
  description: 'Tells whether the page asks for a password.',
  schema: z.strictObject({}),
  effect: 'read',
  async handler(_, page) {
    const data = await new SnapshotManager(page).read((top) => top.call('asksForPassword'));
    return { text: data ? 'The page asks for a password.' : 'The page does not ask for a password.', data };
  },
});

export const checkFields = defineBrowserTool({
  name: 'check_fields',
  description: 'Reads back the typed fields that are still on the page.',
  schema: z.strictObject({ elements: z.array(z.strictObject({ ...elementArgs, value: z.string() })) }),
  effect: 'read',
  async handler({ elements }, page) {
    for (const { target, value } of elements) {
      const [match, twin] = target ? (await search(page, (frame) => frame.call('locate', target))).found : [];
      if (!match || twin) continue;
      const { frame, ref } = match;
      const { kind, suggests, label } = await frame.call('field', ref);
      if ((kind !== 'text' && kind !== 'rich') || suggests) continue;
      const reading = await frame.call('read', { ref, expected: page.context.reveal(value, frame.site) });
      if (!reading.matches)
        throw new RefusedError(
          `${label} no longer holds this row's value. The site may share drafts between tabs: use one tab.`,
        );
    }
    return { text: 'The fields hold their values.' };
  },
});
