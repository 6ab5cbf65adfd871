import type { z } from 'zod';

type JsonSchema = z.core.JSONSchema._JSONSchema;

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function convert(value: unknown, types: string[]): unknown {
  if (typeof value === 'string') {
    const parsed = parseJson(value);
    // "007" and "1.10" would lose something as numbers.
    const isLossless = typeof parsed === 'object' || String(parsed) === value;
    return isLossless && types.includes(typeOf(parsed)) ? parsed : value;
  }
  const isExact =
    typeof value === 'boolean' || (typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  return isExact && types.includes('string') ? String(value) : value;
}

/** Converts what models commonly mistype (12 for "12", JSON in a string, null for "left out"), only without loss. */
export function coerce(given: unknown, schema: JsonSchema | undefined): unknown {
  if (typeof schema !== 'object') return given;
  const branches = schema.anyOf ?? schema.oneOf ?? [schema];
  const types: string[] = branches
    .flatMap(({ type = [] }) => type)
    .map((type) => (type === 'integer' ? 'number' : type));
  const value = types.includes(typeOf(given)) ? given : convert(given, types);
  const { items, properties, required = [] } = branches.find(({ type }) => type === typeOf(value)) ?? {};
  if (Array.isArray(value)) return Array.isArray(items) ? value : value.map((item) => coerce(item, items));
  if (!properties) return value;
  const fields = Object.entries(value as object).filter(([key, field]) => field !== null || required.includes(key));
  return Object.fromEntries(fields.map(([key, field]) => [key, coerce(field, properties[key])]));
}
