import { z } from 'zod';
import { controlOf, say } from '../../../shared/call-sentence.ts';
import { messageOf, NotFoundError, RefusedError } from '../../../shared/errors.ts';
import { siteOf } from '../../../shared/sites.ts';
import { Action } from '../action.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { DetachedError, DialogOpenError, ignoring, PageGoneError } from '../errors.ts';
import type { Frame } from '../frame.ts';
import { pressChord } from '../keyboard.ts';
import { nameOfChord, parseChord } from '../keys.ts';

const pressKey = defineBrowserTool({
  name: 'press_key',
  description: 'Press a key, such as Enter or Control+A, on the focused element.',
  schema: z.strictObject({ key: z.string() }),
  isBlind: true,
  effect: 'write',
  async handler({ key: written }, page) {
    const chord = parseChord(written);
    const key = nameOfChord(chord);
    using action = await Action.on(page);
    async function focusedFrame(frame: Frame): Promise<Frame> {
      const { inner, ref } = await frame.call('inspectFocus', key);
      return inner ? focusedFrame(await page.subframe(frame, ref)) : frame;
    }
    const frame = await focusedFrame(await page.top());
    const text = chord.key.text?.trim() ? written : undefined;
    const { label } = await action.permit(
      frame,
      () => frame.call('inspectFocus', key),
      (subject) => ({
        access: 'act',
        action: `Press ${key} on ${subject.label}`,
        shown: say('pressOn', key, controlOf(subject.label)),
        text,
        commit: subject.commit,
      }),
    );
    await frame.call('expectEvent', ['keydown', 'keyup']);
    await pressChord(action.tab.connection, chord).catch(ignoring(DialogOpenError, DetachedError));
    if ((await frame.call('delivery').catch(ignoring(DialogOpenError, PageGoneError))) === 'none') {
      throw new RefusedError(
        `The page did not get ${key}. Click the element that should have the focus, then try again.`,
      );
    }
    await action.settle({ expectsEffect: chord.key.key === 'Enter' });
    const focus = chord.key.key === 'Tab' && (await frame.call('inspectFocus', key).catch(ignoring(Error)));
    return await action.report(
      `Pressed ${key} on ${label}.${focus ? ` The focus is now on ${page.uids.render(frame.documentId, focus.label)}.` : ''}`,
    );
  },
});

const handleDialog = defineBrowserTool({
  name: 'handle_dialog',
  description: 'Accept or dismiss an alert, confirm or prompt.',
  schema: z.strictObject({ accept: z.boolean(), promptText: z.string().optional() }),
  effect: 'write',
  async handler({ accept, promptText }, page) {
    const { context } = page;
    using action = new Action(page);
    const { connection, id } = action.tab;
    const { dialog } = connection;
    const none = new NotFoundError('No alert, confirm or prompt is open. Close a dialog inside the page with click.');
    // A dialog from before the worker restarted is unknown here, and may still be open.
    if (!dialog && connection.isAttached) throw none;
    const site = siteOf(dialog?.url ?? '') ?? siteOf((await chrome.tabs.get(id)).url ?? '');
    const { type = 'confirm' } = dialog ?? {};
    const message = site && context.mayRead(site) ? (dialog?.message ?? '') : '';
    const question =
      type === 'beforeunload'
        ? 'Leave the page and lose unsaved changes'
        : `Accept the dialog ${JSON.stringify(message.slice(0, 300))}`;
    const commit = type === 'confirm' || type === 'beforeunload' ? { control: question, values: [] } : undefined;
    const answer = promptText && site ? context.reveal(promptText, site) : (promptText ?? dialog?.defaultPrompt);
    // Dismissing sends nothing, and must work on any site.
    await context.dispatch(
      accept && type !== 'alert'
        ? {
            site,
            access: 'act',
            action: question,
            shown:
              type === 'beforeunload'
                ? say('leave')
                : say('acceptDialogSaying', message.slice(0, 300).replace(/\s+/g, ' ')),
            text: promptText,
            commit,
          }
        : { access: 'read', action: 'Dismiss a dialog' },
    );
    if (connection.dialog !== dialog)
      throw new RefusedError('That dialog was closed in the meantime. Call take_snapshot.');
    action.resume();
    await connection.answerDialog(accept, answer).catch((error: unknown) => {
      throw /No dialog|not attached/.test(messageOf(error)) ? none : error;
    });
    await action.settle();
    return await action.report(`${accept ? 'Accepted' : 'Dismissed'} the dialog.`);
  },
});

export const keyTools = [pressKey, handleDialog];
