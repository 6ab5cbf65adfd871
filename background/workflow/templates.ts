// `{{dotted.path}}` references. They are filled in one pass, so data that looks like a reference stays data.
import { ValidationError } from '../../shared/errors.ts';
import { untrusted } from '../../shared/untrusted.ts';

/** A secret's placeholder has a colon, so it is not a reference, and waits for the door. */
const REFERENCE = /\{\{\s*([^{}:\s][^{}:]*?)\s*\}\}/g;
const WHOLE_REFERENCE = new RegExp(`^${REFERENCE.source}$`);

/** How a value is written into the text around it, which comes `before` it. */
type Quoting = (value: unknown, before: string, path: string) => string;

const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** A reference that starts a URL is its base. Anywhere else it is one component, and cannot change the rest. */
const inUrl: Quoting = (value, before) => {
  if (!before) return asText(value);
  const text = asText(value);
  if (/^\.\.?$/.test(text) && !before.includes('?'))
    throw new ValidationError(`"${text}" cannot be part of a URL's path.`);
  return encodeURIComponent(text.toWellFormed());
};

/** Only letters, digits and escapes are written, so a value cannot end a string or start a statement. */
const inScript: Quoting = (value, before) => {
  const escaped = asText(value).replace(
    /[^a-z\d ]/gi,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const isInString = /["'`]/.test(before.replace(/(["'`])(?:(?!\1)[^\\]|\\.)*\1/gs, ''));
  if (isInString) return escaped;
  return typeof value === 'string' ? `"${escaped}"` : `JSON.parse("${escaped}")`;
};

/** What other nodes read may come from a page, so a model is told that it is data. */
const inPrompt: Quoting = (value, _, path) =>
  /^(?:input|date)\b/.test(path) ? asText(value) : untrusted(asText(value));

const QUOTING_BY_FIELD: Record<string, Quoting | undefined> = {
  url: inUrl,
  script: inScript,
  prompt: inPrompt,
  goal: inPrompt,
};

export function referencesIn(template: unknown): string[] {
  if (typeof template === 'string') return [...template.matchAll(REFERENCE)].map(([, path = '']) => path);
  return template && typeof template === 'object' ? Object.values(template).flatMap(referencesIn) : [];
}

function lookUp(path: string, names: Record<string, unknown>): unknown {
  let value: unknown = names;
  for (const key of path.split('.')) {
    value = value !== null && value !== undefined && Object.hasOwn(Object(value), key) ? Object(value)[key] : undefined;
  }
  if (value === undefined) throw new ValidationError(`Variable not found: ${path}`);
  // A page that spells out a placeholder must not get the secret typed in.
  if (!path.startsWith('input') && typeof value === 'string' && value.includes('{{secret:')) {
    return value.replaceAll('{{secret:', '{{ secret:');
  }
  return value;
}

/** A value that is one reference and nothing else keeps its type. `field` is the name that the value stands under. */
export function fillIn(template: unknown, names: Record<string, unknown>, field = ''): unknown {
  if (Array.isArray(template)) return template.map((item) => fillIn(item, names));
  if (template && typeof template === 'object') {
    return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, fillIn(value, names, key)]));
  }
  if (typeof template !== 'string') return template;
  const whole = WHOLE_REFERENCE.exec(template)?.[1];
  if (whole) return lookUp(whole, names);
  const quote = Object.hasOwn(QUOTING_BY_FIELD, field) ? QUOTING_BY_FIELD[field] : undefined;
  return template.replace(REFERENCE, (_, path: string, at: number) =>
    (quote ?? asText)(lookUp(path, names), template.slice(0, at), path),
  );
}

export function fillInText(template: string, names: Record<string, unknown>, field = ''): string {
  return asText(fillIn(template, names, field));
}
