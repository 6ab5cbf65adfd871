// Which list the model means, and which of an item's cells holds each field. It needs no model.
import type { Item, List } from '../../../shared/list-protocol.ts';
import { shortened } from '../../../shared/tokens.ts';

/** Each field's name, with where to find it if the name does not say. */
export type Fields = Record<string, string>;

const LINK_WORDS = ['link', 'url', 'href', '链接', '网址'];
const GUESSES: Record<string, string[]> = {
  '(title)': ['title', 'name', 'heading', 'headline', 'product', '标题', '名称'],
  '(price)': ['price', 'cost', '价格'],
  '(date)': ['date', 'time', 'published', '日期', '时间'],
  '(image)': ['image', 'img', 'photo', 'picture', 'thumbnail', '图片'],
  '(description)': ['description', 'summary', 'snippet', '描述', '简介'],
  '(text)': ['text', 'row', 'item'],
};
const MOST_OFFERED = 15;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/^\[[\w-]+=/, '').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return (spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map((word) => word.replace(/(?<=\w{3})s$/, ''));
}

function keysOf(items: Item[]): string[] {
  const keys = new Set<string>();
  for (const { cells } of items) for (const key of Object.keys(cells)) keys.add(key);
  return [...keys];
}

function shareWith(key: string, items: Item[]): number {
  return items.filter(({ cells }) => cells[key]).length / items.length;
}

/** Of several candidates, the one that the others only wrap. Two that differ, such as an old and a new price, give none. */
function innermost(keys: string[], items: Item[]): string | undefined {
  return keys.find((key) =>
    keys.every((other) => items.every(({ cells }) => !cells[other] || cells[other].includes(cells[key] ?? '\0'))),
  );
}

function keyFor(wanted: string, keys: string[], items: Item[]): string | undefined {
  const all = wordsOf(wanted);
  const words = all.filter((word) => !LINK_WORDS.includes(word));
  const isLink = words.length < all.length;
  const guess = Object.keys(GUESSES).find((key) => GUESSES[key]?.includes(words.at(-1) ?? ''));
  const isPicture = guess === '(image)' && keys.includes(guess);
  const heading = keys.find((key) => /^[^.[(]/.test(key) && wordsOf(key).join() === all.join());
  if (isLink && heading && keys.includes(`${heading} link`)) return `${heading} link`;
  if (heading || isPicture) return heading ?? guess;
  const suffix = isLink ? ' link' : '';
  if (words.length === 0) return keys.find((key) => key === '(title) link');
  const named = keys
    .filter((key) => !key.startsWith('(') && key.endsWith(' link') === isLink)
    .map((key) => ({ key, own: wordsOf(key.slice(0, key.length - suffix.length)) }));
  const tests = [
    (own: string[]): boolean => own.join('') === words.join(''),
    (own: string[]): boolean => words.every((word) => own.includes(word)),
  ];
  for (const test of tests) {
    const found = named.filter(({ own }) => test(own)).map(({ key }) => key);
    if (found.length > 0) return innermost(found, items);
  }
  // "Product name" is the title, and "Author name" is not.
  const rest = words.slice(0, -1).filter((word) => !/^(?:product|item|job|book|article|result|post|page)$/.test(word));
  if (rest.length > 0) return undefined;
  if (words.length > 1) return keyFor(`${words.at(-1)}${suffix}`, keys, items);
  return keys.find((key) => key === `${guess}${suffix}`);
}

/** The key of the cell that holds each field. A field with none is left out. */
export function matchFields(fields: Fields, items: Item[]): Map<string, string> {
  const keys = keysOf(items);
  const matched = new Map<string, string>();
  for (const [name, hint] of Object.entries(fields)) {
    const key = keys.includes(hint) ? hint : (hint && keyFor(hint, keys, items)) || keyFor(name, keys, items);
    if (key) matched.set(name, key);
  }
  // A guess must not fill a second field with what is already another's.
  for (const [name, key] of matched) {
    const repeats = ([other, own]: [string, string]): boolean =>
      other !== name && items.every(({ cells }) => cells[own] === cells[key]);
    if (key.startsWith('(') && !keys.includes(fields[name] ?? '') && [...matched].some(repeats)) matched.delete(name);
  }
  return matched;
}

/** The test that tells a list's rows from the headings, notices and pagers among them. */
export function rowTest(sample: Item[]): (item: Item) => boolean {
  const usual = keysOf(sample).filter((key) => key !== '(text)' && shareWith(key, sample) > 0.5);
  const holders = Map.groupBy(
    sample.flatMap(({ classes }) => classes),
    (name) => name,
  );
  const marks = [...holders].filter(([, { length }]) => length > sample.length / 2).map(([name]) => name);
  const parts = usual.filter((key) => /^(?:[.[]|h\d )/.test(key));
  return ({ cells, classes }) => {
    // A card may lack most fields. With the list's classes, and its title in a usual part, it is still a row.
    if (
      marks.every((name) => classes.includes(name)) &&
      cells['(title)'] &&
      parts.some((key) => cells[key]?.includes(cells['(title)'] ?? ''))
    )
      return true;
    const isUnmarked = marks.length > 0 && !marks.some((name) => classes.includes(name));
    return usual.filter((key) => cells[key]).length >= usual.length * (isUnmarked ? 0.8 : 0.4);
  };
}

/** Whether a key counts places, as `span 2` does, among items that have unequal numbers of them. */
export function mayShift(key: string, items: Item[]): boolean {
  const tag = /^(?!column )([a-z][a-z\d-]*) \d+$/.exec(key)?.[1];
  if (!tag) return false;
  const counts = items.map(({ cells }) => Object.keys(cells).filter((other) => other.startsWith(`${tag} `)).length);
  return new Set(counts.filter(Boolean)).size > 1;
}

/** How well a list holds the fields, and how much of the page it is. */
export function scoreOf(fields: Fields, { items, isInMain }: List): number {
  const rows = items.filter(rowTest(items));
  const keys = [...matchFields(fields, rows).values()];
  const fit = keys.reduce((sum, key) => sum + shareWith(key, rows) * (key.startsWith('(') ? 0.8 : 1), 0.05);
  const characters = rows.reduce((sum, { text }) => sum + Math.min(text.length, 500), 0);
  const isMenu = rows.every(({ text, cells }) => cells['(title) link'] && text === cells['(title)']);
  return (isInMain ? 2 : 1) * (isMenu ? 0.4 : 1) * fit ** 4 * Math.sqrt(characters) * Math.log2(rows.length + 0.3);
}

/** The cells that a field could be pointed at, each with an example. */
export function offeredCells(items: Item[]): string {
  const sample = items.slice(0, 50);
  const byValues = Map.groupBy(keysOf(sample), (key) => JSON.stringify(sample.map(({ cells }) => cells[key])));
  return [...byValues.values()]
    .slice(0, MOST_OFFERED)
    .map(
      ([key = '']) =>
        `${JSON.stringify(key)} (${shortened(sample.find(({ cells }) => cells[key])?.cells[key] ?? '', 12)})`,
    )
    .join(', ');
}
