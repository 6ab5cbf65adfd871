import { jsonText, parseJson } from './json.ts';

/** An opening bracket announces JSON, unless it starts a `{{reference}}`. */
const STRUCTURE = /^\s*(?:\[|\{(?!\{))/;

/** Reads a field that takes any value: JSON is JSON, and the rest is text. Broken JSON throws. */
export function readLoose(text: string, isNumber = false): unknown {
  if (text === '') return undefined;
  if (isNumber && /^-?\d*\.\d+$/.test(text)) return Number(text);
  if (STRUCTURE.test(text)) return parseJson(text);
  try {
    const value: unknown = JSON.parse(text);
    // Digits that a number would lose stay text.
    return typeof value === 'number' && String(value) !== text.trim() ? text : value;
  } catch {
    return text;
  }
}

/** Text goes without quotes wherever it is read back the same. */
export function writeLoose(value: unknown): string {
  if (value === undefined) return '';
  if (typeof value === 'string' && !STRUCTURE.test(value) && readLoose(value) === value) return value;
  return jsonText(value);
}
