import { childrenOf } from './dom.ts';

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
