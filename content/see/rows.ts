// The row or card that tells a control from its look-alikes.
import { unquoted } from '../../shared/unquoted.ts';
import { childrenOf, descendants, is, lineage } from '../dom.ts';
import { fold, wordsIn } from '../text.ts';
import { nameOf } from './names.ts';
import { groupOf, holdsOtherGroup, RADIO } from './radios.ts';
import type { Control } from './states.ts';

const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article]';
const MENUS = 'nav, [role=navigation], [role=banner], [role=contentinfo], body > :is(header, footer)';
const ROW_DEPTH = 10;
export const ROW_TEXT = 300;

/** For each of several elements, the largest ancestor that holds none of the others. */
function territoriesOf(twins: Element[]): (Element | undefined)[] {
  const lineages = twins.map((twin) => lineage(twin).take(ROW_DEPTH).toArray());
  const holders = new Map<Element, number>();
  for (const ancestor of lineages.flat()) holders.set(ancestor, (holders.get(ancestor) ?? 0) + 1);
  return lineages.map((ancestors) => {
    const shared = ancestors.findIndex((ancestor) => (holders.get(ancestor) ?? 0) > 1);
    return shared > 1 ? ancestors[shared - 1] : undefined;
  });
}

/** A link's address says what it means, unless it leads nowhere. */
export function addressOf(element: Element): string {
  const href = element.getAttribute('href') ?? '';
  return /^(?:#!?$|javascript:)/.test(href) ? '' : href;
}

/** A link's row, and whether links of the same name lead elsewhere, as each "Edit" in a list does. */
export function placeAmong(namesakes: Control[], link: Element): { row?: Element; hasTwins?: boolean } {
  if (link.closest(MENUS)) return {};
  const rivals = namesakes
    .map(({ element }) => element)
    .filter((other) => other.isConnected && addressOf(other) !== addressOf(link));
  return { row: territoriesOf([link, ...rivals])[0] ?? link.closest(ROWS) ?? undefined, hasTwins: rivals.length > 0 };
}

export function rowsOf(controls: Control[]): Map<Element, Element> {
  const rows = new Map<Element, Element>();
  for (const twins of Map.groupBy(controls, ({ role, name }) => `${role} ${name}`).values()) {
    const territories = twins.length > 1 ? territoriesOf(twins.map(({ element }) => element)) : [];
    twins.forEach(({ element, role }, index) => {
      const row = territories[index] ?? (role === 'button' ? element.closest(ROWS) : undefined);
      if (row) rows.set(element, row);
    });
  }
  return rows;
}

/** One of several blocks of the same class, with words of its own beside the control. */
function isCard(block: Element, control: Element): boolean {
  const isAlike = (other: Element | null): boolean =>
    other?.localName === block.localName && other.className === block.className;
  const isRepeated =
    block.localName !== 'td' && (isAlike(block.previousElementSibling) || isAlike(block.nextElementSibling));
  return isRepeated && block.childElementCount > 0 && wordsIn(block, ROW_TEXT) !== wordsIn(control, ROW_TEXT);
}

/** The texts that stand by themselves in a row, as a cell's does. */
function textsIn(scope: Element): string[] {
  const nodes = [scope, ...descendants(scope).take(ROW_TEXT)].flatMap(childrenOf);
  return nodes.map(({ textContent }) => fold(textContent ?? ''));
}

/**
 * Whether the text is in the element's own row or card, and in none that it shares with its rivals. In double quotes,
 * it must be one of the row's texts, whole.
 */
export function nearTest(text: string, candidates: Element[]): (element: Element) => boolean {
  const whole = unquoted(text);
  const escaped = fold(text).split(' ').map(RegExp.escape).join(' ?');
  // "Row 1" is not in "Row 10", nor "Lee" in "Lee-Smith", nor one email address in another.
  const joiner = text.includes('@') ? '[._+-]?' : '';
  const pattern = new RegExp(`(?<![a-z\\d]${joiner})${escaped}(?!${joiner || '-?'}[a-z\\d])`);
  const holders = Map.groupBy(
    candidates.flatMap((candidate) => [...lineage(candidate)]),
    (ancestor) => ancestor,
  );
  const mentions = (scope: Element): boolean => {
    const values = [...scope.querySelectorAll<HTMLInputElement>('input[type=text], input:not([type])')].map(
      ({ value }) => value,
    );
    if (whole !== text) return whole !== '' && [...textsIn(scope), ...values.map(fold)].includes(fold(whole));
    return pattern.test(fold([wordsIn(scope, 5000), scope.ariaLabel, ...values].join(' ')));
  };
  return (element) => {
    const isRadio = is(element, RADIO);
    if (isRadio && fold(groupOf(element)?.label ?? '') === fold(text)) return true;
    for (const scope of lineage(element)) {
      if ((holders.get(scope)?.length ?? 0) > 1 || (isRadio && holdsOtherGroup(scope, element))) return false;
      if (mentions(scope)) return true;
      // A block with only a radio button and its label is one answer, and the question stands further out.
      if (isRadio && fold(wordsIn(scope, ROW_TEXT)) === fold(nameOf(element))) continue;
      if (is(scope, ROWS) || isCard(scope, element)) return false;
    }
    return false;
  };
}
