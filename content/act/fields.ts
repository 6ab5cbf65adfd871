import { RefusedError } from '../../shared/errors.ts';
import type { Field, FieldKind, PageApi } from '../../shared/page-protocol.ts';
import { contains, descendants, focusedElement, is, isRendered } from '../dom.ts';
import { listensFor } from '../see/listeners.ts';
import { labelsOf } from '../see/names.ts';
import { check, elementOf, labelOf } from '../see/refs.ts';
import { controlRoleOf, editorAround, isEditingHost, TOGGLE_ROLES } from '../see/roles.ts';
import { isSensitive, markSensitive } from '../see/sensitive.ts';
import { isDisabled, isReadOnly } from '../see/states.ts';
import { highlight } from './highlight.ts';
import { describeSubject } from './subject.ts';

const NATIVE_ROLES = new Set(['date', 'time', 'month', 'week', 'datetime', 'color', 'slider']);
const TYPING_MS = 5000;
const SEARCH_BOXES = '[type=search], [name=q], [role=search] *';

/** What each field was called when it was filled. One that has left the page has lost its label. */
export const labelsAtFilling = new WeakMap<Element, string>();
let lastFocused: WeakRef<Element> | undefined;

export const wasFocusedLast = (element: Element): boolean => lastFocused?.deref() === element;

export function kindOf(element: Element): FieldKind | undefined {
  const role = controlRoleOf(element) ?? '';
  if (element instanceof HTMLSelectElement) return 'select';
  if (TOGGLE_ROLES.has(role) || element.ariaPressed !== null) return 'toggle';
  if (role === 'textbox' && editorAround(element)) return 'code';
  if (element instanceof HTMLInputElement) {
    if (role === 'button' || role === 'file') return undefined;
    if (role === 'combobox' && element.readOnly) return 'picker';
    return NATIVE_ROLES.has(role) ? 'native' : 'text';
  }
  if (element instanceof HTMLTextAreaElement) return 'text';
  if (isEditingHost(element)) return 'rich';
  if (role === 'slider' || role === 'spinbutton') return 'slider';
  const opensList = role === 'combobox' || role === 'listbox' || element.ariaHasPopup === 'listbox';
  return opensList && !descendants(element).some((inner) => kindOf(inner) === 'text') ? 'picker' : undefined;
}

/** A label or a wrapper stands for the one field that it holds. */
function fieldAt(element: Element): Element {
  if (kindOf(element)) return element;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  const [only, other] = descendants(element)
    .filter((inner) => kindOf(inner) && isRendered(inner))
    .take(2);
  if (only && !other) return only;
  const advice = is(element, '[type=file]') ? 'Use attach_file.' : 'Use click, or the uid of a field.';
  throw new RefusedError(`${labelOf(element)} takes no value. ${advice}`);
}

/** The boxes of a code that is split into one character each, from this one on. */
export function boxesFrom(element: Element): HTMLInputElement[] {
  if (!is(element, 'input[maxlength="1"]')) return [];
  let group = element.parentElement;
  while (group && group.querySelectorAll('input').length < 2) group = group.parentElement;
  const boxes = [...(group?.querySelectorAll<HTMLInputElement>('input[maxlength="1"]') ?? [])];
  return boxes.slice(boxes.indexOf(element as HTMLInputElement));
}

export function field(ref: number): Field {
  const element = fieldAt(elementOf(ref));
  const kind = kindOf(element) ?? 'text';
  const label = labelOf(element);
  labelsAtFilling.set(element, label);
  if (isDisabled(element))
    throw new RefusedError(`${label} is disabled. The page may want something else filled in first.`, 'disabled');
  if (isReadOnly(element) && kind !== 'picker')
    throw new RefusedError(`${label} is read-only. Clicking it may open a picker.`, 'disabled');
  if (kind !== 'select' && ![element, ...labelsOf(element)].some(isRendered))
    throw new RefusedError(`${label} is not visible. Open what holds it first.`, 'hidden');
  const isInput = element instanceof HTMLInputElement;
  return {
    ...describeSubject(element, element, false),
    kind,
    wantsKeys:
      isInput &&
      (listensFor('keys', element) ||
        is(element, '[onkeydown], [onkeypress], [onkeyup]') ||
        boxesFrom(element).length > 1),
    waitsForLeaving: kind === 'text' && (listensFor('change', element) || element.hasAttribute('onchange')),
    isOneLine: isInput,
    isSplit: boxesFrom(element).length > 1,
    suggests:
      kind === 'text' &&
      is(element, '[role=combobox], [role=combobox] *, [aria-autocomplete=list], [aria-autocomplete=both]') &&
      !is(element, SEARCH_BOXES),
  };
}

export function unchangedField(ref: number): Field | null {
  try {
    check(ref);
  } catch {
    return null;
  }
  return field(ref);
}

export function takeFocus(element: HTMLElement, isSecret = false): void {
  if (isSecret || isSensitive(element)) for (const box of [element, ...boxesFrom(element)]) markSensitive(box);
  lastFocused = new WeakRef(element);
  element.focus({ preventScroll: true });
  if (!contains(element, focusedElement())) {
    throw new RefusedError(
      `${labelOf(element)} does not take the focus. A dialog may be in the way; click the field to see.`,
    );
  }
  if (element instanceof HTMLInputElement || (element instanceof HTMLTextAreaElement && !editorAround(element)))
    element.select();
}

export const focus: PageApi['focus'] = ({ ref, isSecret, highlight: isWatched }) => {
  const element = elementOf(ref) as HTMLElement;
  takeFocus(element, isSecret);
  // A page may move the focus as the text arrives, and the text would then go into the other field.
  const keepText = (event: Event): void => {
    if (boxesFrom(element).length < 2 && !contains(element, focusedElement())) event.preventDefault();
  };
  element.addEventListener('beforeinput', keepText, { once: true, signal: AbortSignal.timeout(TYPING_MS) });
  const drawn = editorAround(element) ?? element;
  drawn.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  if (isWatched) highlight(drawn);
};

export function insertText(text: string): void {
  document.execCommand(text ? 'insertText' : 'delete', false, text);
}

export function blur(): void {
  (focusedElement() as HTMLElement | null)?.blur();
}
