// A ref stays with its element for as long as the element means the same. Pages reuse nodes for other rows.
import { RefusedError } from '../../shared/errors.ts';
import type { Identity } from '../../shared/page-protocol.ts';
import { closest, contains, is, isFrame } from '../dom.ts';
import { quote, tagOf, tidy, wordsIn } from '../text.ts';
import { nameOf } from './names.ts';
import { controlRoleOf, roleOf } from './roles.ts';
import { addressOf, placeAmong, ROW_TEXT, rowsOf } from './rows.ts';
import { isSensitive } from './sensitive.ts';
import type { Control } from './states.ts';

interface Known {
  ref: number;
  /** Left out for an element that was never shown under a name. */
  meaning?: string;
  row?: Element;
  /** The controls with its role and name, itself included. */
  namesakes?: Control[];
}

/** Clocks and ages tick without changing what a row is about. */
const TIME =
  /\d+:\d\d(?::\d\d)?(?:\.\d+)?|\d+ ?(?:ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?)\b|\d+ ?(?:秒|分钟|小时)/g;
const FIELDS = 'textarea, select, input:not([type=submit], [type=button], [type=checkbox], [type=radio])';
const ROW_TEXTS = 8;
const GONE = 'That element is no longer on the page. Use a uid from the latest result, or take_snapshot.';

const known = new WeakMap<Element, Known>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((ref) => elements.delete(ref));
let nextRef = 0;

function enrol(element: Element): Known {
  const entry = { ref: nextRef++ };
  known.set(element, entry);
  elements.set(entry.ref, new WeakRef(element));
  collected.register(element, entry.ref);
  return entry;
}

export function refOf(element: Element): number {
  return (known.get(element) ?? enrol(element)).ref;
}

export function elementOf(ref: number, { evenIfGone = false } = {}): Element {
  const element = elements.get(ref)?.deref();
  if (!element || !(element.isConnected || evenIfGone)) throw new RefusedError(GONE, 'changed');
  return element;
}

/** A row's meaning includes its hidden words, so that controls which show on hover do not change it. */
export function rowTextOf(element: Element, shownOnly = false): string {
  const row = known.get(element)?.row;
  return row && contains(row, element) ? wordsIn(row, ROW_TEXT, shownOnly) : '';
}

function meaningOf(element: Element, name: string): string {
  // A field's label often gains an error message or a counter, and its id says more.
  const identity = (is(element, FIELDS) && (element.getAttribute('name') || element.id)) || name;
  return `${controlRoleOf(element)} ${addressOf(element)} ${`${identity} ${rowTextOf(element)}`.replace(TIME, '')}`;
}

function kindOf(element: Element): string {
  return [element, element.parentElement].map((part) => `${part?.localName}.${part?.classList[0]}`).join();
}

/**
 * Records what the controls mean now. One that changes by itself, such as a counter, keeps its ref. One that takes
 * over another's meaning, or changes along with its like in other rows, has been recycled and gets a new ref.
 */
export function remember(controls: Control[]): void {
  const named = controls.filter(({ element, role }) => role !== 'scrollable' && !isFrame(element));
  const before = named.map(({ element }) => known.get(element)?.meaning);
  const changed = named.filter(
    ({ element, name }, index) => before[index] && before[index] !== meaningOf(element, name),
  );
  if (changed.length > 0) {
    const taken = new Set(before);
    for (const alike of Map.groupBy(changed, ({ element }) => kindOf(element)).values()) {
      const places = new Set(alike.map(({ element }) => known.get(element)?.row ?? element));
      for (const { element, name } of alike) {
        if (places.size > 1 || taken.has(meaningOf(element, name))) enrol(element);
      }
    }
  }
  for (const { element } of controls) refOf(element);
  const rows = rowsOf(named.filter(({ element }) => !addressOf(element)));
  const fresh = new Set(changed);
  for (const namesakes of Map.groupBy(named, ({ role, name }) => `${role} ${name}`).values())
    if (namesakes.length > 1) for (const { element } of namesakes) (known.get(element) as Known).namesakes = namesakes;
  named.forEach((control, index) => {
    const entry = known.get(control.element) as Known;
    const row = entry.row ?? rows.get(control.element);
    if (before[index] && row === entry.row && !fresh.has(control)) return;
    entry.row = row;
    entry.meaning = meaningOf(control.element, control.name);
  });
}

function identityOf(element: Element): Identity {
  const { row: knownRow, namesakes } = known.get(element) as Known;
  const { row, hasTwins } = addressOf(element)
    ? placeAmong(namesakes ?? [], element)
    : { row: knownRow, hasTwins: namesakes && true };
  const role = roleOf(element);
  const texts: string[] = [];
  const walker = row && document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (walker?.nextNode() && texts.length < ROW_TEXTS) {
    const text = tidy(walker.currentNode.textContent ?? '');
    const isInControl = closest(walker.currentNode.parentElement, 'button, select, textarea, script, style');
    if (
      text.length > 1 &&
      text.length < ROW_TEXT &&
      !isInControl &&
      !contains(element, walker.currentNode.parentElement)
    )
      texts.push(text);
  }
  const name = nameOf(element) || (is(element, FIELDS) ? '' : wordsIn(element, ROW_TEXT));
  return {
    role,
    name,
    row: row && texts,
    hasTwins,
    isChoice: is(element, 'select, [role=listbox]'),
    isSensitive: isSensitive(element),
  };
}

export function check(ref: number): Identity {
  const element = elementOf(ref);
  const { ref: current, meaning } = known.get(element) as Known;
  if (current === ref && (!meaning || meaning === meaningOf(element, nameOf(element)))) return identityOf(element);
  const row = rowTextOf(element, true);
  throw new RefusedError(
    `The page has changed, and that element now means something else: ${labelOf(element)}${row && ` in ${quote(row)}`}. ` +
      'Nothing was done. Find the right one in a new snapshot.',
    'changed',
  );
}

/** The element in a few words, for a result or a card. */
export function labelOf(element: Element): string {
  const name = nameOf(element);
  const role = roleOf(element);
  if (name) return `${role} ${quote(name)}`;
  return role === 'text' ? tagOf(element) : role;
}
