// What an action on an element would do, as far as the page shows it.
import { RefusedError } from '../../shared/errors.ts';
import type { PageApi, Subject } from '../../shared/page-protocol.ts';
import type { FormValue } from '../../shared/questions.ts';
import { closest, descendants, elementAt, focusedElement, is, isFrame, isRendered, lineage } from '../dom.ts';
import { frameSpace } from '../geometry.ts';
import { hintOf, labelsOf, nameOf } from '../see/names.ts';
import { labelOf, refOf, rowTextOf } from '../see/refs.ts';
import { controlAround, controlRoleOf, TOGGLE_ROLES } from '../see/roles.ts';
import { addressOf } from '../see/rows.ts';
import { isSensitive } from '../see/sensitive.ts';
import { isChecked, isDisabled, rawValueOf, shownValueOf } from '../see/states.ts';
import { shorten, wordsIn } from '../text.ts';
import { hasCommitWord } from './commit-words.ts';

const SUBMITTERS = 'button:not([type=button], [type=reset]), input[type=submit], input[type=image]';
const NEARBY_LEVELS = 4;

function formOf(element: Element): HTMLFormElement | undefined {
  return (element as HTMLInputElement).form ?? (closest(element, 'form') as HTMLFormElement | undefined);
}

function isField(element: Element): boolean {
  return rawValueOf(element) !== undefined || TOGGLE_ROLES.has(controlRoleOf(element) ?? '');
}

function nearby(element: Element): Element[] {
  return lineage(element).drop(1).take(NEARBY_LEVELS).toArray();
}

/** The fields of the control's form or, where there is no form, the closest ones. */
function valuesAround(control: Element): FormValue[] {
  const form = formOf(control);
  const scope = form ?? nearby(control).find((ancestor) => descendants(ancestor).take(500).some(isField));
  const fields = new Set([
    ...(scope ? descendants(scope).filter(isField) : []),
    ...(form ? Reflect.get(HTMLFormElement.prototype, 'elements', form) : []),
  ]);
  const values = [...fields]
    .filter((field) => isRendered(field) || labelsOf(field).some(isRendered))
    .flatMap((field) => {
      const value = shownValueOf(field) ?? (isChecked(field) ? 'checked' : '');
      return value ? { label: nameOf(field) || hintOf(field), value } : [];
    });
  const row = rowTextOf(control, true);
  return row && !form ? [{ label: 'Row', value: shorten(row, 200) }, ...values] : values;
}

/** Attributes are read directly, as a field named "method" hides the form's property. */
function posts(form: HTMLFormElement | undefined, submitter?: Element): boolean {
  return (submitter?.getAttribute('formmethod') ?? form?.getAttribute('method'))?.toLowerCase() === 'post';
}

export function commitsOnClick(control: Element): boolean {
  if (isField(control) || is(control, '[role=tab], summary')) return false;
  if (is(control, SUBMITTERS) && posts(formOf(control), control)) return true;
  const isProse = addressOf(control) !== '' || !controlRoleOf(control);
  const name = nameOf(control) || hintOf(control).replace(/[-_]/g, ' ');
  return (
    hasCommitWord(name, isProse) ||
    (control.hasAttribute('aria-label') && hasCommitWord(wordsIn(control, 100), isProse))
  );
}

/** Enter submits a field's form, and in a message box it does what the Send button beside it does. */
function commitsOnEnter(field: Element, key: string): boolean {
  const form = formOf(field);
  const isSingleLine = field instanceof HTMLInputElement;
  if (!isSingleLine && key.includes('Shift+')) return false;
  if (form && isSingleLine) {
    const submitter = form.querySelector(SUBMITTERS);
    return submitter ? commitsOnClick(submitter) : posts(form);
  }
  if (is(field, '[type=search], [role=searchbox], [role=combobox]')) return false;
  if (/(?:Control|Meta)\+/.test(key) || /message|reply|comment|chat|消息|评论|回复/i.test(nameOf(field))) return true;
  const isButton = (element: Element): boolean => controlRoleOf(element) === 'button';
  const scope = form ?? nearby(field).find((ancestor) => descendants(ancestor).take(200).some(isButton));
  return scope !== undefined && descendants(scope).take(200).filter(isButton).some(commitsOnClick);
}

export function describeSubject(
  element: Element,
  control = controlAround(element) ?? element,
  commits = commitsOnClick(control),
): Subject {
  const select = element instanceof HTMLOptionElement && element.closest('select');
  const label = labelOf(element);
  return {
    ref: refOf(element),
    label,
    isLink:
      control.localName === 'a' &&
      controlRoleOf(control) === 'link' &&
      /^https?:/.test(addressOf(control) && (control as HTMLAnchorElement).href),
    commit: commits
      ? { control: `${location.pathname} ${labelOf(control)}`, values: valuesAround(control) }
      : undefined,
    option: select ? { select: refOf(select), value: element.label } : undefined,
    toggle: TOGGLE_ROLES.has(controlRoleOf(control) ?? '')
      ? isChecked(control) === true
        ? 'checked'
        : 'unchecked'
      : undefined,
    inner: isFrame(element) ? { x: 0, y: 0 } : undefined,
    isSensitive: isSensitive(element),
  };
}

export const inspectPoint: PageApi['inspectPoint'] = (point) => {
  const hit = elementAt(point.x, point.y);
  if (!hit) throw new RefusedError('That point is outside the page. Use coordinates from the latest screenshot.');
  if (isFrame(hit)) return { ...describeSubject(hit), inner: frameSpace(hit).inward(point) };
  if (isDisabled(hit)) throw new RefusedError(`${labelOf(controlAround(hit) ?? hit)} is disabled.`, 'disabled');
  return describeSubject(closest(hit, 'label') ? hit : (controlAround(hit) ?? hit));
};

export const inspectFocus: PageApi['inspectFocus'] = (key) => {
  const element = focusedElement() ?? document.documentElement;
  if (element === document.body && !document.body.isContentEditable)
    return { ...describeSubject(element, element, false), label: 'the page' };
  const commits = isField(element)
    ? key.endsWith('Enter') && commitsOnEnter(element, key)
    : /(?:Enter|Space)$/.test(key) && commitsOnClick(element);
  return describeSubject(element, element, commits);
};
