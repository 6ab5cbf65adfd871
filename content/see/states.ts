import { closest, is, referencedBy } from '../dom.ts';
import { fold, quote, tidy, wordsIn } from '../text.ts';
import { hintOf } from './names.ts';
import { editorAround, isEditingHost, TOGGLE_ROLES } from './roles.ts';
import { isSensitive, MASK } from './sensitive.ts';

const VALUELESS_INPUTS = new Set(['button', 'submit', 'reset', 'image', 'checkbox', 'radio']);
const OPTIONS_IN_BRIEF = 12;
const VALUE_IN_BRIEF = 400;

export interface Control {
  element: Element;
  role: string;
  name: string;
}

export function isChecked(element: Element): boolean | 'mixed' {
  if (element instanceof HTMLInputElement && ['checkbox', 'radio'].includes(element.type)) {
    return element.indeterminate ? 'mixed' : element.checked;
  }
  const state = element.ariaChecked ?? element.ariaPressed;
  return state === 'mixed' ? state : state === 'true';
}

export function isDisabled(element: Element): boolean {
  return is(element, ':disabled') || closest(element, '[aria-disabled=true], button:disabled') !== undefined;
}

export function isReadOnly(element: Element): boolean {
  return (element as HTMLInputElement).readOnly === true || element.ariaReadOnly === 'true';
}

/** What a field holds, unmasked. Undefined for an element that is no field. */
export function rawValueOf(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return [...(element.files ?? [])].map(({ name }) => name).join(', ');
    return VALUELESS_INPUTS.has(element.type) ? undefined : element.value;
  }
  if (element instanceof HTMLTextAreaElement) return element.value;
  const isTextual =
    isEditingHost(element) || (is(element, '[role=textbox], [role=combobox]') && !element.querySelector('input'));
  if (!isTextual) return element.ariaValueText ?? element.ariaValueNow ?? undefined;
  const text = (element as HTMLElement).innerText?.trim();
  // `innerText` puts an empty line between paragraphs.
  return element.querySelector('p') ? text.replaceAll('\n\n', '\n') : text;
}

export function shownValueOf(element: Element): string | undefined {
  const value = rawValueOf(element);
  return value && isSensitive(element) ? MASK : value;
}

function problemOf(element: Element): string | undefined {
  const isNative = is(element, ':user-invalid');
  if (!isNative && element.ariaInvalid !== 'true') return undefined;
  const described = referencedBy(element, 'aria-errormessage').map((message) => wordsIn(message, 200));
  const message = isNative ? (element as HTMLInputElement).validationMessage : described.join(' ');
  return message ? `invalid: ${tidy(message)}` : 'invalid';
}

function statesOf({ element, role }: Control): (string | false | undefined)[] {
  const checked = isChecked(element);
  const isToggle = TOGGLE_ROLES.has(role);
  const expanded =
    element.localName === 'summary' ? String(element.parentElement?.hasAttribute('open')) : element.ariaExpanded;
  return [
    checked === 'mixed' ? checked : checked && (isToggle ? 'checked' : 'pressed'),
    isToggle && !checked && 'unchecked',
    (element.ariaSelected === 'true' || (element as HTMLOptionElement).selected) && 'selected',
    (element.ariaCurrent ?? 'false') !== 'false' && 'current',
    expanded === 'true' ? 'expanded' : expanded === 'false' && 'collapsed',
    is(element, ':disabled, [aria-disabled=true]') && 'disabled',
    isReadOnly(element) && 'read-only',
    is(element, ':required, [aria-required=true]') && 'required',
    is(element, '[type=range]') && `${element.getAttribute('min') ?? 0} to ${element.getAttribute('max') ?? 100}`,
    problemOf(element),
  ];
}

/** What a person reads on the control, where that is not its name. */
function captionOf({ element, name }: Control): string | undefined {
  const isRenamed =
    !name || element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby') || 'labels' in element;
  if (!isRenamed) return undefined;
  const value = rawValueOf(element);
  const shown =
    value === undefined ? (element as HTMLElement).innerText : !value && element.getAttribute('placeholder');
  const squeeze = (text: string): string => fold(text).replaceAll(' ', '');
  return shown && !squeeze(name).includes(squeeze(shown)) ? tidy(shown) : undefined;
}

function optionsOf({ options }: HTMLSelectElement, inFull: boolean): string {
  const labels = [...options].filter(({ hidden }) => !hidden).map(({ label }) => tidy(label));
  const more = inFull ? 0 : labels.length - OPTIONS_IN_BRIEF;
  return ` options: ${more > 0 ? `${labels.slice(0, OPTIONS_IN_BRIEF).join('|')}|… ${more} more` : labels.join('|')}`;
}

/** All that follows a control's name. `holdsText` says that its content is written out after it. */
export function detailOf(control: Control, { inFull = false, holdsText = false, remark = '' } = {}): string {
  const { element, role, name } = control;
  const isPlainLink =
    role === 'link' &&
    name &&
    !remark &&
    !is(element, '[aria-label], [aria-labelledby], [aria-current], [aria-expanded], [aria-disabled]');
  if (isPlainLink) return '';
  const isEditor = role === 'textbox' && editorAround(element) !== undefined;
  const caption = holdsText ? undefined : captionOf(control);
  const value = isEditor && element instanceof HTMLTextAreaElement ? undefined : shownValueOf(element);
  const hint = !(name || caption || holdsText) && hintOf(element);
  const states = [
    hint && `hint: ${hint}`,
    isEditor && 'code editor, only drawn lines are shown',
    ...statesOf(control),
    remark,
  ].filter(Boolean);
  return (
    (caption ? ` ${quote(caption, inFull ? Infinity : VALUE_IN_BRIEF)}` : '') +
    (value ? ` = ${quote(value, inFull ? Infinity : VALUE_IN_BRIEF)}` : '') +
    (states.length > 0 ? ` (${states.join(', ')})` : '') +
    (element instanceof HTMLSelectElement ? optionsOf(element, inFull) : '')
  );
}
