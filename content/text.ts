import { childrenOf } from './dom.ts';
import { rectOf } from './geometry.ts';

/** Icon fonts draw private-use characters, and Errand's own markers are among them. */
const UNREADABLE = /[\uE000-\uF8FF\u00AD\u200B]/g;

export function readable(text: string): string {
  return text.replace(UNREADABLE, '');
}

export function tidy(text: string): string {
  return readable(text).replace(/\s+/g, ' ').trim();
}

/** For comparing without regard to case and spacing. */
export function fold(text: string): string {
  return tidy(text).normalize().toLowerCase();
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

export function quote(text: string, length = 80): string {
  return JSON.stringify(shorten(readable(text), length));
}

export function isRaisedNumber(node: Text): boolean {
  return node.parentElement?.localName === 'sup' && /^[-−+]?\d/.test(node.data);
}

/** The narrowest gap, in pixels, that reads as a space. */
const WORD_GAP = 2.5;

/** Whether two texts with no space between them are drawn apart, as by a margin. Otherwise 12 and 34 read as 1234. */
export function standApart(before: Node | undefined, after: Text): boolean {
  const mayFuse =
    before instanceof Text && /[\p{L}\d]$/u.test(before.data.slice(-2)) && /^[\p{L}\d\p{Sc}]/u.test(after.data);
  if (!mayFuse || before.parentNode === after.parentNode) return false;
  const [end, start] = [rectOf(before, before.length - 1), rectOf(after, 0, 1)];
  const isOnOneLine = start.top < end.bottom && end.top < start.bottom;
  return isOnOneLine && Math.max(start.left - end.right, end.left - start.right) > WORD_GAP;
}

const NOT_PROSE = new Set(['script', 'style', 'noscript', 'template', 'textarea', 'select']);

/** The page's own words inside an element, without what was typed there. Stops soon after `limit` characters. */
export function wordsIn(element: Element, limit: number, shownOnly = false): string {
  let words = '';
  const collect = (parent: Element): void => {
    for (const child of childrenOf(parent)) {
      if (words.length > limit) return;
      if (child instanceof Text) words += child.data.trim() && ` ${tidy(child.data)}`;
      else if (child instanceof Element && !NOT_PROSE.has(child.localName) && !child.hasAttribute('contenteditable')) {
        if (
          !shownOnly ||
          child.localName === 'slot' ||
          child.checkVisibility({ opacityProperty: true, visibilityProperty: true })
        )
          collect(child);
      }
    }
  };
  collect(element);
  return words.trim();
}

/** An element that has no name, as its markup shows it. */
export function tagOf(element: Element): string {
  const attribute = ['id', 'class'].find((name) => element.getAttribute(name));
  return `<${element.localName}${attribute ? ` ${attribute}=${quote(element.getAttribute(attribute) ?? '', 40)}` : ''}>`;
}
