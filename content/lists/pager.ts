// The signs that a list goes on, or began, on another page.
import type { ListApi } from '../../shared/list-protocol.ts';
import { closest, contains, descendants, is, isRendered, lineage } from '../dom.ts';
import { nameOf } from '../see/names.ts';
import { elementOf, refOf } from '../see/refs.ts';
import { addressOf } from '../see/rows.ts';
import { isDisabled } from '../see/states.ts';
import { wordsIn } from '../text.ts';
import { itemsOf } from './find.ts';

const NEXT =
  /^\W*(?:(?:go to )?next(?: page| \d+| results)?|older(?: \w+)?|(?:load|show) (?:\d+ )?more(?: \w+)?|weiter|nächste(?: seite)?|(?:page )?suivante?|siguiente|próxima|successiva|volgende|далее|次へ|다음|下一?页|加载更多)\W*$/i;
const ARROW = /^[›»>→❯▶]$/;
const PREVIOUS = /^\W*(?:prev(?:ious)?(?: page)?|上一?页)\W*$/i;
const NUMBER = /^(?:(?:go to )?page )?(\d{1,4})$/i;
const NEXT_ICON = /next|forward|(?:chevron|arrow|angle|caret)[-_]?right/i;
const PAGE_IN_ADDRESS = /(?:[?&](?:p|pg|page|paged)=|\/page\/)(\d+)/i;
const PAGERS = '[class*=pagin i], [class*=pager i], [aria-label*=pagin i]';
const MARKED = '[aria-current]:not([aria-current=false]), [class*=active], [class*=current], [class*=selected]';
const COUNT = /(?:\bpage|\d ?(?:[-–—]|to)) ?(\d[\d,]*) (?:of|\/) (?:about )?(\d[\d,]*)/gi;
const LONGEST_PAGER = 120;
const MOST_TEXT = 500_000;

function isSpent(control: Element): boolean {
  const isSelfLink = addressOf(control) !== '' && (control as HTMLAnchorElement).href === location.href;
  const isGreyed = [control, control.parentElement].some((one) =>
    /(?:^|[\s_-])disabled(?:\s|$)/i.test(one?.getAttribute('class') ?? ''),
  );
  return isSelfLink || isGreyed || isDisabled(control);
}

export const leadsNowhere: ListApi['leadsNowhere'] = (ref) => isSpent(elementOf(ref));

const numberOf = (control: Element): number => Number(NUMBER.exec(nameOf(control))?.[1]);
const pageIn = (address: string): number => Number(PAGE_IN_ADDRESS.exec(address)?.[1]);

/** A short strip of numbers that count up, and which of them is this page: the one that is marked, or is no control. */
function numberedPages(controls: Element[]): { current?: number; links: Element[] } {
  const numbered = controls.filter(numberOf);
  for (const strip of new Set(numbered.flatMap((one) => lineage(one).drop(1).take(3).toArray()))) {
    const words = wordsIn(strip, LONGEST_PAGER);
    const shown = (words.match(/\d+/g) ?? []).map(Number);
    if (words.length > LONGEST_PAGER || !shown.some((number, index) => shown[index + 1] === number + 1)) continue;
    const links = numbered.filter((one) => contains(strip, one));
    const marked = links.filter(
      (one) => isSpent(one) || is(one, MARKED) || (one.parentElement !== strip && is(one.parentElement ?? one, MARKED)),
    );
    const plain = shown.filter((number) => !links.some((one) => numberOf(one) === number));
    const [current, rival] = marked.length > 0 ? marked.map(numberOf) : plain;
    return { current: (rival === undefined && current) || pageIn(location.href) || undefined, links };
  }
  return { links: [] };
}

/** A control with no words leads on if its icon says so, or if it ends a pager. */
function isNextIcon(control: Element): boolean {
  if (/[\p{L}\d]/u.test(nameOf(control))) return false;
  if (NEXT_ICON.test(control.outerHTML.slice(0, 500))) return true;
  return [...(closest(control.parentElement, PAGERS)?.querySelectorAll('a, button') ?? [])].at(-1) === control;
}

/** Words such as "1–20 of 57" or "Page 1 of 3", if they stop short of the end. */
function shortCount(items: Set<Element>): string | undefined {
  const inItems = [...items].map((item) => wordsIn(item, MOST_TEXT)).join(' ');
  return wordsIn(document.documentElement, MOST_TEXT, true)
    .matchAll(COUNT)
    .find(([whole, ...numbers]) => {
      const [reached = 0, total = 0] = numbers.map((digits) => Number(digits.replaceAll(',', '')));
      return reached < total && items.size < (/^page/i.test(whole) ? Infinity : total) && !inItems.includes(whole);
    })?.[0];
}

/** A menu of page numbers that is not at its last. */
function pageMenu(): string | undefined {
  const menu = [...document.querySelectorAll('select')].find(
    (one) =>
      one.selectedIndex < one.length - 1 &&
      [...one.options].every(({ label }, index) => label.match(/\d+/)?.[0] === String(index + 1)) &&
      /\bpage\b/i.test(`${nameOf(one)} ${one.name} ${one.options[0]?.label}`),
  );
  return menu && `${menu.length} pages`;
}

export const pager: ListApi['pager'] = (shape) => {
  const items = new Set(itemsOf(shape));
  const all = descendants(document.documentElement)
    .filter((one) => is(one, 'a, button, [role=button]') && isRendered(one))
    .filter((one) => !closest(one, '[class*=carousel], [class*=slider], [aria-roledescription=carousel]'))
    .toArray();
  // A pager may be the list's last entry, but what the other entries hold is their own.
  const lastItem = [...items].at(-1);
  const itemOf = (one: Element): Element | undefined => lineage(one).find((around) => items.has(around));
  const outside = all.filter((one) => !itemOf(one) || (itemOf(one) === lastItem && closest(one, PAGERS)));
  const isLive = (one: Element): boolean => !isSpent(one) && is(one, 'a[href], button, [role=button]');
  const [controls, around] = [all.filter(isLive), outside.filter(isLive)];
  const { current, links } = numberedPages(outside);
  const following = (current ?? (pageIn(location.href) || 1)) + 1;
  const next =
    controls.find((one) => is(one, '[rel~=next]') || ARROW.test(nameOf(one))) ??
    controls.find((one) => NEXT.test(nameOf(one)) && (around.includes(one) || itemOf(one) === lastItem)) ??
    links.find((one) => current && numberOf(one) === following) ??
    around.find((one) => isNextIcon(one) || (!numberOf(one) && pageIn(addressOf(one)) === following));
  const previous =
    controls.find((one) => addressOf(one) && (is(one, '[rel~=prev]') || PREVIOUS.test(nameOf(one)))) ??
    links.find((one) => numberOf(one) < (current ?? 0));
  return {
    next: next && { ref: refOf(next), name: nameOf(next) },
    previous: previous && (nameOf(previous) || 'Previous'),
    doubt: links.length > 0 && !current ? links.map(nameOf).join(' ') : (shortCount(items) ?? pageMenu()),
  };
};
