// Where each value that the model typed came from, so that a replay gets it from there again.
import { foldName } from '../../../shared/sheets/columns.ts';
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

/** The workflow's inputs: the values that the user's own request spelt out. */
export class Inputs {
  readonly properties: Record<string, { type: 'string' | 'array'; title?: string; default: unknown }> = {};
  readonly #references = new Map<string, string>();

  constructor(
    readonly request: string,
    private readonly startedAt: number,
  ) {}

  get values(): Record<string, unknown> {
    return Object.fromEntries(Object.entries(this.properties).map(([name, field]) => [name, field.default]));
  }

  mentions(value: string): boolean {
    return value.trim() !== '' && !/^(?:true|false)$/.test(value) && standalone(value, 'iu').test(this.request);
  }

  /** A reference for a value of the request, or for a date that the request gave only in words such as "last month". */
  referenceFor(value: string, label: string): string | undefined {
    if (this.#references.has(value)) return this.#references.get(value);
    const date = Object.entries(datesAt(this.startedAt)).find(([, text]) => text === value)?.[0];
    const reference = this.mentions(value) ? this.add(label, value) : date && `{{date.${date}}}`;
    if (reference) this.#references.set(value, reference);
    return reference;
  }

  add(label: string, value: string | unknown[]): string {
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
      type: Array.isArray(value) ? 'array' : 'string',
      ...(isRenamed && { title }),
      default: value,
    };
    return `{{input.${name}}}`;
  }

  /** The reference of a value that the text shows in another form, as a site does a date or a phone number. */
  echoedIn(text: string): string | undefined {
    return [...this.#references].find(([value]) => value.length > 3 && echoOf(['', value])(text))?.[1];
  }

  /** The text with each value that is known so far, and stands alone in it, replaced by its reference. */
  within(text: string): string {
    const values = [...this.#references.keys()].sort((a, b) => b.length - a.length);
    if (values.length === 0) return text;
    const anyValue = new RegExp(values.map((value) => standalone(value).source).join('|'), 'gu');
    return text.replace(anyValue, (value) => this.#references.get(value) ?? value);
  }
}
