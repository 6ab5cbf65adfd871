// A form's simple fields, typed in one message. Each takes three round trips through the debugger, and a frame.
import { RefusedError } from '../../shared/errors.ts';
import type { Field, PlainEntry } from '../../shared/page-protocol.ts';
import { focusedElement } from '../dom.ts';
import { listensFor } from '../see/listeners.ts';
import { elementOf } from '../see/refs.ts';
import { field, insertText, takeFocus, unchangedField } from './fields.ts';

/** A refusal is left for the field's own turn to report, unless the values before it put it right. */
function plainField({ ref, value, isByTarget }: PlainEntry, { takesFocus = false } = {}): Field | undefined {
  try {
    const found = isByTarget ? unchangedField(ref) : field(ref);
    if (found?.kind !== 'text' || !found.isOneLine || found.wantsKeys || found.suggests || /[\r\n]/.test(value)) return;
    if (listensFor('beforeinput', elementOf(found.ref))) return;
    if (takesFocus) takeFocus(elementOf(found.ref) as HTMLElement);
    return found;
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
  }
}

export function plainFields(entries: PlainEntry[]): Field[] {
  const fields: Field[] = [];
  for (const entry of entries) {
    const found = plainField(entry);
    if (!found) break;
    fields.push(found);
  }
  return fields;
}

export async function typePlain(entries: PlainEntry[]): Promise<number> {
  for (const [index, entry] of entries.entries()) {
    const found = plainField(entry, { takesFocus: true });
    if (!found) return index;
    // The editing command fires `input` alone, and a page may refuse or reshape text before that.
    const before = { inputType: 'insertText', data: entry.value, bubbles: true, composed: true, cancelable: true };
    const element = elementOf(found.ref);
    const isAllowed = element.dispatchEvent(new InputEvent('beforeinput', before));
    if (focusedElement() !== element) return index;
    if (isAllowed) insertText(entry.value);
    element.dispatchEvent(new KeyboardEvent('keyup', { key: entry.value.at(-1), bubbles: true, composed: true }));
    // Frameworks render in a microtask, and the next field must see that.
    await Promise.resolve();
  }
  return entries.length;
}
