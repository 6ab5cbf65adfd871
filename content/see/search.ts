import type { Match, Matches, PageApi, Target } from '../../shared/page-protocol.ts';
import { childrenOf, descendants, is, isRendered } from '../dom.ts';
import { fold, quote, shorten, tidy } from '../text.ts';
import type { Draft, Placed } from './line-writer.ts';
import { survey } from './look.ts';
import { hintOf, nameOf } from './names.ts';
import { inline, textOf } from './notation.ts';
import { elementOf, refOf, remember, rowTextOf } from './refs.ts';
import { roleOf } from './roles.ts';
import { addressOf, nearTest } from './rows.ts';
import { isSensitive } from './sensitive.ts';
import { type Control, detailOf, shownValueOf } from './states.ts';

const LONGEST_LINE = 300;
const LISTED_RIVALS = 8;
const TEXT_FIELDS = ['textbox', 'searchbox', 'combobox', 'spinbutton'];

interface Found extends Control {
  line?: Draft;
}

function plainTextOf(line: Draft): string {
  const parts = line.marks ? line.parts.filter((_, index) => !line.marks?.includes(index)) : line.parts;
  return textOf({ ...line, parts, prefix: '' }, ({ name, holdsText }) => (holdsText ? '' : name));
}

/** The smallest element that still holds all of the text. The block's other lines may have the same words. */
function narrow(element: Element, wanted: string, line: Draft): Element {
  const isOnLine = (child: Node): boolean =>
    line.sources.some((source) => Node.prototype.contains.call(child, source) || source.contains(child));
  const holds = (child: Node): child is Element =>
    child instanceof Element && isOnLine(child) && isRendered(child) && fold(child.textContent).includes(wanted);
  const inner = childrenOf(element).find(holds);
  return inner ? narrow(inner, wanted, line) : element;
}

function textIn(line: Draft, wanted: string): Found {
  const element = narrow(line.element, wanted, line);
  const own = tidy(element.textContent);
  const whole = plainTextOf(line);
  return { element, role: roleOf(element), name: whole.includes(own) && own ? own : whole, line };
}

function optionsIn({ element }: Control): Found[] {
  if (!(element instanceof HTMLSelectElement)) return [];
  return [...element.options].map((option) => ({ element: option, role: 'option', name: tidy(option.label) }));
}

/** An upload field is often not drawn at all, and can take files even so. */
function undrawnFileInputs(drawn: Control[]): Found[] {
  const listed = new Set(drawn.map(({ element }) => element));
  return descendants(document.documentElement)
    .filter((element) => is(element, 'input[type=file]') && !listed.has(element))
    .map((element) => ({ element, role: 'file', name: nameOf(element) || hintOf(element) }))
    .toArray();
}

function excerpt(text: string, wanted: string): string {
  const start = text.length > LONGEST_LINE ? Math.max(0, text.toLowerCase().indexOf(wanted) - LONGEST_LINE / 3) : 0;
  return (start > 0 ? '…' : '') + shorten(text.slice(start), LONGEST_LINE);
}

function describe(found: Found, wanted: string): Match {
  const { element, role, name, line } = found;
  const around = line ? textOf(line, inline(false)) : rowTextOf(element, true);
  const context =
    around.length > name.length + 4 && (around.length <= LONGEST_LINE * 2 || !line)
      ? ` in: ${line ? around : quote(around, 120)}`
      : '';
  const url = addressOf(element) && URL.parse(addressOf(element), element.baseURI)?.href;
  const detail =
    (line ? '' : detailOf(found, { holdsText: (found as Placed).holdsText })) +
    (url ? ` ${shorten(url, 500)}` : '') +
    context;
  return { ref: refOf(element), role, name: excerpt(name, wanted), detail };
}

function report(found: Found[], lines: Draft[], wanted: string, limit: number): Matches {
  const listed = found.slice(0, limit);
  remember(listed.filter(({ line }) => line).map((text) => ({ ...text, name: nameOf(text.element) })));
  const frames = lines.filter(({ frameClip }) => frameClip).map(({ element }) => refOf(element));
  return { matches: listed.map((one) => describe(one, wanted)), total: found.length, frames };
}

function hasRole({ role }: Control, wanted?: string): boolean {
  return !wanted || role === wanted.toLowerCase();
}

/** All that a person could know a control by. */
function wordingOf({ element, name }: Control): string {
  const value = shownValueOf(element);
  const caption =
    value === undefined && is(element, '[aria-label], [aria-labelledby]') ? (element as HTMLElement).innerText : '';
  return [name || hintOf(element), value, caption, element.getAttribute('placeholder')].join(' ');
}

export const find: PageApi['find'] = ({ text, role, limit }) => {
  const { controls, lines } = survey({ scope: 'page' }).page;
  // Text of several paragraphs is found at its first, provided that the page shows them all in that order.
  const [first = '', second] = text.split('\n').map(fold).filter(Boolean);
  const spansLines = second && fold(lines.map(plainTextOf).join(' ')).includes(fold(text));
  const wanted = spansLines ? first : fold(text);
  // A clickable row is found by its text, which brings the controls inside it along.
  const singles = controls.filter((control) => role || !(control.role === 'clickable' && control.holdsText));
  const named = [
    ...singles,
    ...controls.flatMap(optionsIn),
    ...(role === 'file' ? undrawnFileInputs(controls) : []),
  ].filter((control) => hasRole(control, role) && fold(wordingOf(control)).includes(wanted));
  const covered = new Set(named.map(({ element }) => element));
  const texts = lines
    .filter((line) => !line.parts.some((part) => typeof part !== 'string' && covered.has(part.element)))
    .filter((line) => fold(plainTextOf(line)).includes(wanted))
    .map((line) => textIn(line, wanted))
    .filter((found) => hasRole(found, role));
  const rank = ({ name }: Found): number => (fold(name) === wanted ? 0 : 1);
  return report(
    [...named, ...texts].sort((a, b) => rank(a) - rank(b)),
    lines,
    wanted,
    limit,
  );
};

/** Narrows a list to those that pass, unless none does. */
function preferring<Item>(items: Item[], passes: (item: Item) => boolean): Item[] {
  const passing = items.filter(passes);
  return passing.length > 0 ? passing : items;
}

export function locate(target: Target): Matches {
  return locateIn(survey({ scope: 'page' }), target);
}

export function locateAll(targets: Target[]): Matches {
  const surveyed = survey({ scope: 'page' });
  const results = targets.map((target) => locateIn(surveyed, target));
  const matches = results.flatMap((result, index) =>
    result.matches.map((match) => ({ ...match, index, isSensitive: isSensitive(elementOf(match.ref)) })),
  );
  return { matches, total: matches.length, frames: results[0]?.frames ?? [] };
}

function locateIn({ page, isBlocked }: ReturnType<typeof survey>, { role, name, near }: Target): Matches {
  const squeeze = (text: string): string => fold(text).replaceAll(' ', '');
  const wanted = fold(name);
  const isNamed = (control: Control): boolean => squeeze(control.name) === squeeze(name);
  // Models say "textbox" for any field and "button" for anything that can be clicked.
  const isAkin = (control: Control): boolean =>
    hasRole(control, role) ||
    (role === 'textbox' && TEXT_FIELDS.includes(control.role)) ||
    (role === 'button' && control.role === 'clickable');
  let controls = preferring(
    page.controls.filter((control) => isNamed(control) && isAkin(control)),
    (control) => hasRole(control, role),
  );
  controls = preferring(controls, ({ remark }) => remark !== 'hidden');
  controls = preferring(controls, ({ holdsText }) => !holdsText);
  controls = preferring(controls, ({ element, role }) => !(role === 'clickable' && element.localName === 'label'));
  if (isBlocked) controls = preferring(controls, ({ onTop }) => onTop);
  let found: Found[] = controls;
  if (found.length === 0) {
    const texts = page.lines
      .filter((line) => fold(plainTextOf(line)).includes(wanted))
      .map((line) => textIn(line, wanted));
    found = [...page.controls.flatMap(optionsIn), ...texts].filter(
      (one) => isNamed(one) && (role === 'text' || hasRole(one, role)),
    );
  }
  if (found.length === 0) found = undrawnFileInputs(page.controls).filter((one) => isNamed(one) && hasRole(one, role));
  // Links to one address, such as Next above and below a list, are one target.
  const addresses = new Set(found.map(({ element }) => addressOf(element)));
  if (!near && addresses.size === 1 && !addresses.has('')) found = found.slice(0, 1);
  if (near) {
    const isNear = nearTest(
      near,
      found.map(({ element }) => element),
    );
    found = found.filter(({ element }) => isNear(element));
  }
  return report(found, page.lines, wanted, LISTED_RIVALS);
}
