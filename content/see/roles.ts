import { descendants, is, isFrame, lineage } from '../dom.ts';
import { listensFor } from './listeners.ts';

const CONTROL_ROLES = new Set(
  `button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider
  spinbutton switch tab textbox treeitem`.split(/\s+/),
);

const INPUT_ROLES: Record<string, string | undefined> = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
  file: 'file',
  color: 'color',
  date: 'date',
  time: 'time',
  month: 'month',
  week: 'week',
  'datetime-local': 'datetime',
};

const TEXT_ROLES: Record<string, string | undefined> = {
  td: 'cell',
  th: 'columnheader',
  tr: 'row',
  li: 'listitem',
  img: 'image',
};

export const TOGGLE_ROLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);

export function isRoleWord(word: string): boolean {
  return CONTROL_ROLES.has(word);
}

export function isEditingHost(element: Element): element is HTMLElement {
  if (!element.hasAttribute('contenteditable') && element.localName !== 'body') return false;
  return (
    (element as HTMLElement).isContentEditable &&
    (element === document.body || !element.parentElement?.isContentEditable)
  );
}

function nativeRoleOf(element: Element): string | undefined {
  switch (element.localName) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : undefined;
    case 'button':
    case 'summary':
      return 'button';
    case 'textarea':
      return 'textbox';
    case 'option':
      return 'option';
    case 'select': {
      const { multiple, size } = element as HTMLSelectElement;
      return multiple || size > 1 ? 'listbox' : 'combobox';
    }
    case 'input': {
      const { type, list } = element as HTMLInputElement;
      return list && type !== 'range' ? 'combobox' : (INPUT_ROLES[type] ?? 'textbox');
    }
    default:
      return isEditingHost(element) ? 'textbox' : undefined;
  }
}

/** The role of an element that its markup declares to be a control. */
export function controlRoleOf(element: Element): string | undefined {
  const declared = element.getAttribute('role')?.trim().split(' ')[0];
  return declared && CONTROL_ROLES.has(declared) ? declared : nativeRoleOf(element);
}

/** A role for any element, control or not. */
export function roleOf(element: Element): string {
  const tag = element.localName;
  const plain = /^h[1-6]$/.test(tag) ? 'heading' : (TEXT_ROLES[tag] ?? 'text');
  return controlRoleOf(element) ?? element.getAttribute('role')?.match(/^[a-z]+/)?.[0] ?? plain;
}

/** A list with one listener for all its items is no target itself: its items are. */
function delegates(element: Element): boolean {
  const { firstElementChild: first, lastElementChild: last } = element;
  if (!first || !last || is(element, 'tr, [role=row]')) return false;
  if (is(element, 'ul, ol, table, tbody')) return true;
  return (
    element.childElementCount > 2 &&
    first.localName === 'div' &&
    first.className === last.className &&
    last.localName === 'div'
  );
}

/** Whether there is a sign, short of the cursor, that an element with no role reacts to clicks. */
export function seemsClickable(element: Element): boolean {
  if (listensFor('click', element) || element.hasAttribute('onclick')) return !delegates(element);
  if (element.getAttribute('draggable') === 'true' || element.getAttribute('tabindex') === '0') return true;
  const parent = element.parentElement;
  if (!parent) return false;
  const list = parent.localName === 'tbody' && !listensFor('click', parent) ? parent.parentElement : parent;
  return list !== null && listensFor('click', list) && delegates(list) && element.localName !== 'tbody';
}

export function holdsControls(element: Element): boolean {
  if (!element.firstElementChild && !element.localName.includes('-') && element.localName !== 'div') return false;
  return descendants(element).some((inner) => controlRoleOf(inner) || isFrame(inner) || listensFor('click', inner));
}

/** The control that a click on the element operates. */
export function controlAround(element: Element): Element | undefined {
  for (const candidate of lineage(element)) {
    if (controlRoleOf(candidate)) return candidate;
    if (candidate instanceof HTMLLabelElement && candidate.control) return candidate.control;
  }
}

const EDITORS = '.monaco-editor, .cm-editor, .CodeMirror, .ace_editor';

/** The visible part of a code editor, given the element that takes its keys. */
export function editorAround(input: Element): Element | undefined {
  const known = input.closest(EDITORS);
  if (known) return input instanceof HTMLInputElement ? undefined : known;
  if (!(input instanceof HTMLTextAreaElement) || !input.checkVisibility()) return undefined;
  const isHidden =
    input.offsetWidth < 12 || input.offsetHeight < 6 || !input.checkVisibility({ opacityProperty: true });
  if (!isHidden) return undefined;
  const host = lineage(input.parentElement).find(
    ({ clientWidth, clientHeight }) => clientWidth > 50 && clientHeight > 12,
  );
  return host === document.body || !host?.checkVisibility({ opacityProperty: true }) ? undefined : host;
}
