import { z } from 'zod';
import { controlOf, say } from '../../../shared/call-sentence.ts';
import { RefusedError, ValidationError } from '../../../shared/errors.ts';
import { checkSize, describeSize } from '../../../shared/files.ts';
import { pack } from '../../../shared/packing.ts';
import { type FileInput, SIGNALS } from '../../../shared/page-protocol.ts';
import type { FormValue } from '../../../shared/questions.ts';
import type { SentFile } from '../../../shared/sent-file.ts';
import { Action } from '../action.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { ignoring, PageGoneError } from '../errors.ts';
import { openNamedFile } from '../files/named-files.ts';
import { press } from '../pointer.ts';
import { elementArgs, type Handle, named, resolve } from '../targets.ts';

const RULES_OF_INPUT = 'function () { return { accept: this.accept, multiple: this.multiple }; }';
const TAKE_OFFERED_FILES = `function () {
  const asking = new DragEvent('${SIGNALS.files}', { dataTransfer: new DataTransfer() });
  dispatchEvent(asking);
  if (asking.dataTransfer.files.length === 0) return false;
  this.files = asking.dataTransfer.files;
  for (const type of ['input', 'change']) this.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}`;

/** Refuses what the browser's own chooser would not offer. */
function checkFit({ accept, multiple }: FileInput, files: SentFile[]): void {
  if (files.length > 1 && !multiple) throw new ValidationError('That field takes one file at a time.');
  const kinds = accept.toLowerCase().match(/(?<![^,\s])(?:\.|[\w*-]+\/)[^,\s]+/g) ?? [];
  const fits = ({ name, mediaType }: SentFile, kind: string): boolean =>
    kind.startsWith('.')
      ? name.toLowerCase().endsWith(kind)
      : !mediaType || mediaType.startsWith(kind.replace(/\*.*/, ''));
  const misfit = kinds.length > 0 && files.find((file) => !kinds.some((kind) => fits(file, kind)));
  if (misfit)
    throw new ValidationError(`That field takes only ${kinds.join(', ')}, and ${misfit.name} is none of these.`);
}

/** Clicks the control and answers the chooser that it opens. False if it opens none. */
async function throughChooser(action: Action, handle: Handle, files: SentFile[]): Promise<boolean> {
  await press(action, handle);
  await action.settle();
  const { activity, connection } = action.tab;
  const { backendNodeId, sessionId } = activity.chooser ?? {};
  if (!backendNodeId) return false;
  activity.chooser = undefined;
  const { object } = await connection.send('DOM.resolveNode', { backendNodeId }, { sessionId });
  const run = async (functionDeclaration: string): Promise<unknown> => {
    const call = { objectId: object.objectId, functionDeclaration, returnByValue: true };
    return (await connection.send('Runtime.callFunctionOn', call, { sessionId })).result.value;
  };
  checkFit((await run(RULES_OF_INPUT)) as FileInput, files);
  await handle.frame.call('offerFiles', files);
  if (await run(TAKE_OFFERED_FILES)) return true;
  throw new RefusedError('That opened the file chooser of another frame. Use attach_file on the field in that frame.');
}

export const attachFile = defineBrowserTool({
  name: 'attach_file',
  description: 'Upload named files to a file field, its button or a drop zone.',
  schema: z.strictObject({ ...elementArgs, paths: z.union([z.array(z.string()).min(1).max(100), z.string()]) }),
  effect: 'write',
  timeoutMs: 120_000,
  async handler({ paths, ...args }, page) {
    const files: SentFile[] = [];
    const values: FormValue[] = [];
    let size = 0;
    for (const path of [paths].flat()) {
      const file = await openNamedFile(page.context, path);
      size += file.size;
      checkSize('The files of one upload', size);
      files.push(await pack(file));
      values.push({ label: 'File', value: `${path} (${describeSize(file.size)})` });
    }
    const names = files.map(({ name }) => JSON.stringify(name)).join(', ');

    using action = await Action.on(page);
    const handle = await resolve(page, named(args));
    const { frame, ref } = handle;
    const { input, isControl } = await frame.call('uploader', ref);
    if (input) checkFit(input, files);
    const { label } = await action.permit(
      frame,
      () => frame.call('inspect', ref),
      (subject) => ({
        access: 'act',
        action: `Upload ${names} to ${subject.label}`,
        shown: say('upload', names, controlOf(subject.label)),
        text: names,
        commit: { control: `upload ${subject.label}`, values },
      }),
    );
    if (input) await frame.call('setFiles', { ref: input.ref, files });
    if (input || (isControl && (await throughChooser(action, handle, files)))) {
      await action.settle();
      return await action.report(`Attached ${names} to ${label}.`);
    }

    const isTaken = await frame.call('dropFiles', { ref, files });
    await action.settle({ expectsEffect: isTaken });
    // Many pages cancel every drop, only to keep the browser from opening the file.
    const hasReacted =
      action.tab.activity.hasWritten || ((await frame.call('hasHadEffect').catch(ignoring(PageGoneError))) ?? true);
    if (isTaken && hasReacted) return await action.report(`Dropped ${names} on ${label}.`);
    if (!isControl && !isTaken) page.context.retract();
    const { text } = await action.report(
      `${label} ${isControl ? 'was clicked but opened no file chooser, and it ' : ''}showed no sign of taking a dropped file. Use find with the role "file".`,
    );
    throw new RefusedError(text);
  },
});
