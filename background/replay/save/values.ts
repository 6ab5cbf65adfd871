// Where each value that the model typed came from, so that a replay gets it from there again.
import { foldName } from '../../../shared/sheets/columns.ts';
import type { Row } from '../../../shared/sheets/table.ts';
import { echoOf, escapeRegExp } from '../../browser/echo.ts';
import { datesAt } from '../../workflow/dates.ts';

/** Matches the text where it is not part of a longer word or number. */
export function standalone(text: string, flags = 'u'): RegExp {
  const edge = (char = ''): boolean => /[\p{Script=Latin}\p{Script=Cyrillic}\d]/u.test(char);
  const word = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\d]';
  return new RegExp(
    `${edge(text[0]) ? `(?<!${word}[@.]?)` : ''}${escapeRegExp(text)}${edge(text.at(-1)) ? `(?![@.]?${word})` : ''}`,
    flags,
  );
}

/** The dotted path at which a value stands in a result, if it stands at exactly one. */
export function pathIn(data: unknown, wanted: string): string | undefined {
  const paths = (value: unknown, path: string): string[] => {
    if (value && typeof value === 'object')
      return Object.entries(value).flatMap(([key, inner]) => paths(inner, `${path}.${key}`));
    return String(value) === wanted ? [path] : [];
  };
  const [path, another] = paths(data, '');
  return another === undefined ? path : undefined;
}

/** A field that takes a value which was entered before. */
const REPEATS = /confirm|repeat|again|re-?(?:enter|type)|verif|search|filter|确认|再次|搜索/i;

/** A value as short as "1" is in many names and addresses by chance. */
const LONGEST_COINCIDENCE = 2;
const isTelling = (value: string): boolean => value.length > LONGEST_COINCIDENCE || /\D/.test(value);

/** A page's words from the first round of a loop, with a reference in place of each of that round's own values. */
export function withinRound(text: string, item: Record<string, string> = {}): string {
  return Object.entries(item)
    .filter(([, value]) => isTelling(value))
    .sort(([, a], [, b]) => b.length - a.length)
    .reduce((result, [name, value]) => result.replace(standalone(value, 'gu'), () => `{{item.${name}}}`), text);
}

/** What the user gave besides the request: the names and text of files, and the rows of spreadsheets. */
interface Files {
  text: string;
  rows: Row[];
}

type Property = {
  type: 'string' | 'boolean' | 'array';
  title?: string;
  minLength?: number;
  default: unknown;
};

/** The workflow's inputs: the values that the user's own request or file spelt out. */
export class Inputs {
  readonly properties: Record<string, Property> = {};
  readonly #references = new Map<string, string>();
  readonly #choices = new Map<string, string>();
  readonly #usedColumns = new Set<string>();
  /** For each value, its reference in each field that it went into. */
  readonly #uses = new Map<string, Map<string, string>>();

  constructor(
    readonly request: string,
    private readonly startedAt: number,
    private readonly files: Files = { text: '', rows: [] },
  ) {}

  get values(): Record<string, unknown> {
    return Object.fromEntries(Object.entries(this.properties).map(([name, field]) => [name, field.default]));
  }

  mentions(value: string): boolean {
    if (value.trim() === '' || /^(?:true|false)$/.test(value)) return false;
    const found = standalone(value, 'iu');
    return found.test(this.request) || found.test(this.files.text) || this.#columnsOf(value).length > 0;
  }

  /** A reference for a value that was given, or for a date that the request gave only in words such as "last month". */
  referenceFor(value: string, label: string): string | undefined {
    const uses = this.#uses.get(value) ?? new Map<string, string>();
    const columns = this.#columnsOf(value);
    // Two things that happened to be equal this time, as a quantity and a floor can be, are two inputs.
    const times = Math.max(columns.length, value ? [...this.request.matchAll(standalone(value, 'giu'))].length : 0);
    const isAnother = new Set(uses.values()).size < times && !REPEATS.test(label) && label !== 'row';
    const known = uses.get(label) ?? (isAnother ? undefined : this.#references.get(value));
    if (known) return known;
    const free = columns.filter((column) => !this.#usedColumns.has(column));
    const column = free.find((name) => foldName(label).includes(foldName(name))) ?? free[0];
    if (column) this.#usedColumns.add(column);
    const date = Object.entries(datesAt(this.startedAt)).find(([, text]) => text === value)?.[0];
    const reference = this.mentions(value)
      ? this.add(column ?? label, value, label === 'row')
      : date && `{{date.${date}}}`;
    if (!reference) return undefined;
    this.#uses.set(value, uses.set(label, reference));
    if (!this.#references.has(value)) this.#references.set(value, reference);
    return reference;
  }

  /**
   * A reference for words that pick one record of many, as "1042" does in "order 1042", though they were never typed.
   * `address` is where they led.
   */
  recordFor(value: string, address: string, label: string): string | undefined {
    if (!this.mentions(value)) return undefined;
    const at = this.request.search(standalone(value));
    const noun = /\p{L}+(?=\W*$)/u.exec(this.request.slice(0, Math.max(0, at)).slice(-40))?.[0].toLowerCase();
    const isInAddress = noun && noun.length > LONGEST_COINCIDENCE && address.toLowerCase().includes(`/${noun}`);
    // A request begins with its verb, and a word in lower case is as a rule a part of the site.
    const isName = (at > 0 && !/^[a-z\s_-]+$/.test(value)) || this.#columnsOf(value).length > 0;
    if (!isName || !(isInAddress || value.length > LONGEST_COINCIDENCE)) return undefined;
    return (
      this.#references.get(value) ?? this.referenceFor(value, noun && (isInAddress || /\d/.test(value)) ? noun : label)
    );
  }

  /** As `within`, for the page's own words. The "1" in "Address line 1" is not the quantity. */
  withinPageText(text: string, except: ReadonlySet<string> = new Set()): string {
    return this.within(text, {
      only: (value) => !except.has(value) && (isTelling(value) || value === text),
    });
  }

  /** The columns that hold the value, in the row that best fits the values so far. Inputs take their names. */
  #columnsOf(value: string): string[] {
    const fit = (row: Row): number => Object.values(row).filter((cell) => this.#references.has(String(cell))).length;
    const [row = {}] = this.files.rows
      .filter((one) => Object.values(one).includes(value))
      .sort((a, b) => fit(b) - fit(a));
    return value ? Object.keys(row).filter((column) => row[column] === value) : [];
  }

  /** A choice is no text that was typed, so the same words elsewhere on a page do not stand for it. */
  choiceFor(label: string, value: string | boolean): string {
    const key = JSON.stringify([label, value]);
    const reference = this.#choices.get(key) ?? this.add(label, value, typeof value === 'string');
    this.#choices.set(key, reference);
    return reference;
  }

  /** An input that picks a record or a choice cannot be empty. */
  add(label: string, value: string | boolean | unknown[], picks = false): string {
    const title = label.replace(/[\s*:…]+$/, '');
    const base =
      title
        .normalize('NFKD')
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.slice(0, 4)
        .join('_') || 'value';
    let name = base;
    for (let count = 2; name in this.properties; count++) name = `${base}_${count}`;
    const isRenamed = title && name === base && foldName(title) !== foldName(name);
    this.properties[name] = {
      type: Array.isArray(value) ? 'array' : typeof value === 'boolean' ? 'boolean' : 'string',
      ...(isRenamed && { title }),
      ...(picks && { minLength: 1 }),
      default: value,
    };
    return `{{input.${name}}}`;
  }

  /** The reference of a value that the text shows in another form, as a site does a date or a phone number. */
  echoedIn(text: string): string | undefined {
    return [...this.#references].find(([value]) => value.length > 3 && echoOf(['', value])(text))?.[1];
  }

  /** The text with each value that is known so far, and stands alone in it, replaced by its reference. */
  within(text: string, { anyCase = false, only = (_value: string): boolean => true } = {}): string {
    // The pattern is slow to compile, so it holds only the values that can match.
    const values = [...this.#references.keys()]
      .filter((value) => (anyCase || text.includes(value)) && only(value))
      .sort((a, b) => b.length - a.length);
    if (values.length === 0) return text;
    const anyValue = new RegExp(
      values.map((value) => `(${standalone(value).source})`).join('|'),
      anyCase ? 'giu' : 'gu',
    );
    return text.replace(anyValue, (found, ...groups) => {
      const value = values[groups.findIndex(Boolean)] ?? '';
      // Where the value also stands as it was typed, this is some other word.
      const isMeant = value === found || !standalone(value).test(text);
      return this.#references.get(found) ?? (isMeant ? this.#references.get(value) : undefined) ?? found;
    });
  }
}
