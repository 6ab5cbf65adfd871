import type { z } from 'zod';

type Schema = z.core.JSONSchema._JSONSchema;

const TEXT_BY_HINT: [RegExp, string][] = [
  [/json/i, '{"a": 1}'],
  [/url|uri|link/i, 'https://example.com/'],
  [/email/i, 'ada@example.com'],
  [/date-time/i, '2024-02-29T12:00:00Z'],
  [/date/i, '2024-02-29'],
];

function sample(schema: Schema | undefined, size: number, name: string, depth: number): unknown {
  if (typeof schema !== 'object' || depth > 8) return size;
  const given = schema.enum ?? schema.examples ?? [schema.const, schema.default].filter((value) => value !== undefined);
  if (given.length > 0) return given[Math.max(size - 1, 0) % given.length];
  const branch = (schema.anyOf ?? schema.oneOf)?.[0];
  if (branch) return sample(branch, size, name, depth + 1);
  const {
    type,
    properties = {},
    required = [],
    items,
    minimum = 0,
    maximum = Infinity,
    minItems = 0,
    minLength = 0,
  } = schema;
  switch ([type].flat()[0] ?? 'object') {
    case 'string': {
      const hinted = TEXT_BY_HINT.find(([hint]) => hint.test(`${name} ${schema.format ?? ''}`))?.[1];
      // Code that reads a number from a text has to meet one that it can read.
      const plain = size % 2 === 0 ? String(size) : `text ${size}`;
      return (size === 0 ? '' : (hinted ?? plain)).padEnd(minLength, 'x');
    }
    case 'number':
    case 'integer':
      return Math.min(minimum + size, maximum);
    case 'boolean':
      return size % 2 === 1;
    case 'array':
      return Array.from({ length: Math.max(size, minItems) }, (_, index) =>
        sample([items].flat()[0], index + 1, name, depth + 1),
      );
    case 'object': {
      const fields = Object.entries(properties).filter(([key]) => size > 0 || required.includes(key));
      return Object.fromEntries(fields.map(([key, field]) => [key, sample(field, size, key, depth + 1)]));
    }
    default:
      return null;
  }
}

/** An input that fits the schema. Size 0 is the boundary: empty texts and lists, zeros, and nothing optional. */
export function sampleInput(schema: Schema, size: number): Record<string, unknown> {
  return Object(sample(schema, size, '', 0));
}
