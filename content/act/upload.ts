// Hands the page the bytes of files, which works without access to the disk.

import { RefusedError } from '../../shared/errors.ts';
import { pack, unpack } from '../../shared/packing.ts';
import { type PageApi, SIGNALS } from '../../shared/page-protocol.ts';
import type { SentFile } from '../../shared/sent-file.ts';
import { closest, contains, descendants, elementAt } from '../dom.ts';
import { elementOf, labelOf, refOf } from '../see/refs.ts';
import { controlAround } from '../see/roles.ts';
import { isDisabled } from '../see/states.ts';
import { adoptNextFrames } from '../settle/settle.ts';

const isFileInput = (element?: Element | null): element is HTMLInputElement =>
  element instanceof HTMLInputElement && element.type === 'file';

function fill(transfer: DataTransfer, files: SentFile[]): DataTransfer {
  for (const file of files) transfer.items.add(unpack(file));
  return transfer;
}

export const uploader: PageApi['uploader'] = (ref) => {
  const element = elementOf(ref);
  const labelled = (closest(element, 'label') as HTMLLabelElement | undefined)?.control;
  const inside = descendants(element).filter(isFileInput).take(2).toArray();
  const input = [element, labelled, inside.length === 1 ? inside[0] : undefined].find(isFileInput);
  if (isDisabled(input ?? element)) throw new RefusedError(`${labelOf(element)} is disabled.`, 'disabled');
  const isControl = controlAround(element) !== undefined;
  return { input: input && { ref: refOf(input), accept: input.accept, multiple: input.multiple }, isControl };
};

export const setFiles: PageApi['setFiles'] = ({ ref, files }) => {
  const input = elementOf(ref) as HTMLInputElement;
  input.files = fill(new DataTransfer(), files).files;
  for (const type of ['input', 'change'])
    input.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
};

/** A chooser's input may be in no document, where only the debugger finds it. The debugger's script asks for the files here. */
export const offerFiles: PageApi['offerFiles'] = (files) => {
  const give = ({ dataTransfer }: Event & Partial<DragEvent>): unknown => dataTransfer && fill(dataTransfer, files);
  addEventListener(SIGNALS.files, give, { once: true, capture: true, signal: AbortSignal.timeout(5000) });
};

export async function dropFiles({ ref, files }: { ref: number; files: SentFile[] }): Promise<boolean> {
  const element = elementOf(ref);
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const [clientX, clientY] = [x + width / 2, y + height / 2];
  const hit = elementAt(clientX, clientY);
  const target = hit && contains(element, hit) ? hit : element;
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    clientX,
    clientY,
    dataTransfer: fill(new DataTransfer(), files),
  };
  const isTaken = (type: string): boolean => !target.dispatchEvent(new DragEvent(type, init));
  let isDropped = false;
  await adoptNextFrames(() => {
    isTaken('dragenter');
    const isZone = isTaken('dragover') || (target as HTMLElement).isContentEditable;
    isDropped = isTaken(isZone ? 'drop' : 'dragleave') && isZone;
  });
  return isDropped;
}

/** A page often revokes a blob's address straight after it starts the download, so the bytes are taken at once. */
const madeFiles = new Map<string, Promise<Blob | undefined>>();

export function noteDownload({ downloadRequest, destination: { url } }: NavigateEvent): void {
  if (downloadRequest === null || !url.startsWith('blob:')) return;
  madeFiles.set(
    url,
    fetch(url).then(
      (response) => response.blob(),
      () => undefined,
    ),
  );
}

export async function madeFile({ url, limit }: { url: string; limit: number }): Promise<SentFile | undefined> {
  const blob = await madeFiles.get(url);
  madeFiles.delete(url);
  return blob && blob.size <= limit ? pack(new File([blob], 'download', { type: blob.type })) : undefined;
}
