// Setting the fields that take no typing, and reading any field back.
import { RefusedError } from '../../shared/errors.ts';
import type { PageApi } from '../../shared/page-protocol.ts';
import { contains, descendants, focusedElement, isRendered, lineage, referencedBy } from '../dom.ts';
import { nameOf } from '../see/names.ts';
import { elementOf, labelOf, refOf } from '../see/refs.ts';
import { editorAround } from '../see/roles.ts';
import { isSensitive, MASK, markSensitive } from '../see/sensitive.ts';
import { isChecked, rawValueOf } from '../see/states.ts';
import { fold, quote, readable, tidy, wordsIn } from '../text.ts';
import { boxesFrom, kindOf, labelsAtFilling, wasFocusedLast } from './fields.ts';
import { holdsLines, holdsPhrase, holdsText } from './same-text.ts';

const FORMATS: Record<string, string | undefined> = {
  date: 'a real date, as YYYY-MM-DD',
  time: 'HH:MM, on a 24-hour clock',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  color: '#rrggbb',
};
const LISTED_OPTIONS = 40;
const WIDGET_DEPTH = 5;

function optionIn(select: HTMLSelectElement, wanted: string): HTMLOptionElement | undefined {
  const options = [...select.options];
  return (
    options.find(({ label }) => label === wanted) ??
    options.find(({ value }) => value === wanted) ??
    options.find(({ label }) => fold(label) === fold(wanted))
  );
}

function choose(select: HTMLSelectElement, wanted: string): void {
  const labels = select.multiple && !optionIn(select, wanted) ? wanted.split(',').map(tidy).filter(Boolean) : [wanted];
  const chosen = labels.map((label) => {
    const option = optionIn(select, label);
    if (option?.matches(':disabled'))
      throw new RefusedError(`The option ${quote(option.label)} is disabled. Choose another.`, 'value');
    if (option) return option;
    const offered = [...select.options].filter(({ disabled }) => !disabled).map((other) => quote(other.label));
    const more = offered.length > LISTED_OPTIONS ? ` and ${offered.length - LISTED_OPTIONS} more; use find` : '';
    throw new RefusedError(
      `${labelOf(select)} has no option ${quote(label)}. It has ${offered.slice(0, LISTED_OPTIONS).join(', ')}${more}.`,
      'value',
    );
  });
  if (select.multiple) for (const option of select.options) option.selected = chosen.includes(option);
  else select.selectedIndex = chosen[0]?.index ?? -1;
}

/** The value is tried on a copy, as the browser would silently turn a bad one into another. */
function assign(input: HTMLInputElement, value: string): void {
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = value.trim();
  const { type, min, max, step } = input;
  const { rangeOverflow, rangeUnderflow } = trial.validity;
  const isKept =
    type === 'range'
      ? Number(trial.value) === Number.parseFloat(value)
      : type === 'color'
        ? trial.value === fold(value)
        : trial.value !== '' || value === '';
  if (!isKept || rangeOverflow || rangeUnderflow) {
    const limits = [min && `from ${min}`, max && `up to ${max}`, step && `in steps of ${step}`];
    throw new RefusedError(
      `${labelOf(input)} does not take ${quote(value)}. It wants ${[FORMATS[type] ?? 'a number', ...limits].filter(Boolean).join(' ')}.`,
      'value',
    );
  }
  input.value = trial.value;
}

export const setValue: PageApi['setValue'] = ({ ref, value }) => {
  const element = elementOf(ref) as HTMLInputElement | HTMLSelectElement;
  if (
    element.closest('[inert]') ||
    (document.querySelector(':modal')?.contains(element) === false && element.getRootNode() === document)
  ) {
    throw new RefusedError(`${labelOf(element)} is blocked by a dialog. Close that first.`, 'covered');
  }
  if (element instanceof HTMLSelectElement) choose(element, value);
  else assign(element, value);
  const expected = rawValueOf(element) ?? '';
  element.focus();
  for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return expected;
};

/** The field that the page has put in the place of one that it removed. */
function successorOf(gone: Element): Element | undefined {
  const traits = ['id', 'name', 'aria-label', 'placeholder'];
  const isAlike = (other: Element): boolean =>
    other.localName === gone.localName &&
    traits.every((trait) => other.getAttribute(trait) === gone.getAttribute(trait));
  const alike = descendants(document.documentElement).filter(isAlike).toArray();
  const namesakes = alike.filter((other) => labelOf(other) === labelsAtFilling.get(gone));
  const candidates = namesakes.length === 0 && traits.some((trait) => gone.hasAttribute(trait)) ? alike : namesakes;
  // The focus tells twins apart only until the next field takes it.
  const successor =
    candidates.length === 1
      ? candidates[0]
      : candidates.find((one) => one === focusedElement() && wasFocusedLast(gone));
  if (successor) labelsAtFilling.set(successor, labelOf(successor));
  if (successor && isSensitive(gone)) markSensitive(successor);
  return successor;
}

export const read: PageApi['read'] = ({ ref, expected }) => {
  const asked = elementOf(ref, { evenIfGone: true });
  const element = asked.isConnected ? asked : (successorOf(asked) ?? asked);
  const reading = (value: string, matches: boolean, isPartial?: boolean) => {
    return {
      ref: refOf(element),
      value: value && isSensitive(element) ? MASK : readable(value),
      matches,
      isPartial,
      isGone: !element.isConnected,
    };
  };
  const boxes = boxesFrom(element).slice(0, expected.length || 1);
  const value = boxes.length > 1 ? boxes.map((box) => box.value).join('') : (rawValueOf(element) ?? '');
  switch (kindOf(element)) {
    case 'toggle':
      return reading(String(isChecked(element)), String(isChecked(element)) === expected);
    case 'code': {
      const drawn = (editorAround(element) as HTMLElement).innerText;
      const { matches, isPartial } = holdsLines(drawn, expected);
      return reading(drawn, matches, isPartial);
    }
    case 'picker': {
      const shown = value || wordsIn(element, 200);
      return reading(shown, holdsPhrase(fold(shown), fold(expected)));
    }
    case 'slider':
      return reading(element.ariaValueNow ?? value, Number(element.ariaValueNow) === Number(expected));
    case 'select':
    case 'native':
      return reading(value, value === expected);
    default:
      return reading(value, holdsText(value, expected, element instanceof HTMLInputElement));
  }
};

/** Many comboboxes clear their input, and show the choice in the box around it. */
function showsBeside(field: Element, label: string, option?: Element): boolean {
  const times = (text: string): number => fold(text).split(fold(label)).length - 1;
  return lineage(field)
    .take(WIDGET_DEPTH)
    .some((box) => times(wordsIn(box, 2000, true)) > (option && contains(box, option) ? 1 : 0));
}

export const options: PageApi['options'] = ({ ref, label }) => {
  const element = elementOf(ref);
  const lists = [...referencedBy(element, 'aria-controls'), ...referencedBy(element, 'aria-owns')];
  const scopes = element.role === 'listbox' ? [element] : lists.length > 0 ? lists : [document.documentElement];
  const open = scopes.flatMap((scope) =>
    descendants(scope)
      .filter((option) => option.role === 'option' && isRendered(option))
      .toArray(),
  );
  const [match, rival] = open.filter((option) => fold(nameOf(option)) === fold(label));
  return {
    match: match && !rival ? refOf(match) : undefined,
    labels: open.slice(0, LISTED_OPTIONS).map(nameOf),
    isExpanded: element.ariaExpanded === 'true',
    isChosen: (match && isChecked(match) === true) || showsBeside(element, label, match),
  };
};
