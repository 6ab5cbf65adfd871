// The value that was given the first time says what kind of thing to look for.
import { COURTESY, FILLER, isIn, PARTICLES, TURNING, wordsOf } from './words.ts';

const SHAPES = [
  /[^\s@,;<>"'“]+@[\w.-]*\w/,
  /https?:\/\/\S*[^\s.,;]/,
  /\d{1,4}[-/.]\d\d?[-/.]\d{1,4}/,
  /[+(-]?\d(?:[\d.,()-]*\d| (?=[(\d])|\))*/,
];
const QUOTED = /^(?:"([^"]+)"|“([^”]+)”|'([^']+)')$/;
const EDGES = /^[\s,;:，；：]+|[\s,;:，；：]+$/g;
/** A value may have so many words more than the first one had, unless that was a text. */
const MORE_WORDS = 3;

/** The value, and the words around it that are no part of it. */
export interface Fit {
  value: string;
  rest: string;
}

const isCapital = (word: string): boolean => /^\p{Lu}/u.test(word);

function fitName(text: string): Fit | undefined {
  const words = text.split(' ');
  const belongs = (word: string): boolean => !/^\p{Ll}/u.test(word) || PARTICLES.has(word);
  if (!words.some(isCapital)) return undefined;
  const [from, to] = [words.findIndex(belongs), words.findLastIndex((word) => !/^\p{Ll}/u.test(word)) + 1];
  const name = words.slice(from, to);
  // "Ada and Bo" is two names.
  if (!name.every(belongs) || /[,;@] ?/.test(name.join(' ').replace(EDGES, ''))) return undefined;
  return { value: name.join(' ').replace(EDGES, ''), rest: [...words.slice(0, from), ...words.slice(to)].join(' ') };
}

/** `links` are the words that may join the value to the next part of the request. */
export function fitValue(given: string, example: string, links: string[]): Fit | undefined {
  const text = given.replace(COURTESY, '').replace(EDGES, '');
  const shape = SHAPES.find((one) => one.exec(example)?.[0] === example);
  if (shape) {
    const [value] = shape.exec(text) ?? [];
    const [before = '', after = ''] = value
      ? [text.slice(0, text.indexOf(value)), text.slice(text.indexOf(value) + value.length)]
      : [];
    // "5kg" and "$5" are not "5".
    if (!value || /[\w\p{Sc}]$/u.test(before) || /^[\w%]/.test(after)) return undefined;
    return { value, rest: `${before} ${after}` };
  }
  const words = text.split(' ');
  while (words.length > 1 && links.includes(words.at(-1) ?? '')) words.pop();
  const whole = words.join(' ').replace(EDGES, '');
  const quoted = QUOTED.exec(whole)?.slice(1).find(Boolean);
  if (quoted) return { value: quoted, rest: '' };
  const [known, found] = [wordsOf(example), wordsOf(whole)];
  if (found.length === 0) return undefined;
  const isName = known.every((word) => isCapital(word) || PARTICLES.has(word));
  if (isName && found.some(isCapital)) return fitName(whole);
  const isText = !isName && known.length > MORE_WORDS;
  const isPlain =
    found.length <= known.length + MORE_WORDS &&
    !found.some((word) => (isIn(TURNING, word) && !known.includes(word)) || (isName && isIn(FILLER, word)));
  return isText || isPlain ? { value: whole, rest: '' } : undefined;
}
