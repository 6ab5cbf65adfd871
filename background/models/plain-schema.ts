import type { JSONSchema7 } from '@ai-sdk/provider';
import type { z } from 'zod';

type Schema = z.core.JSONSchema._JSONSchema;

/**
 * The part of JSON Schema that every provider takes, Gemini being the strictest. The door still validates in full,
 * and reads JSON from a string, which is how an object with no fixed fields is offered when `closedObjects` is set.
 */
export function plainSchema(schema: Schema | undefined, closedObjects: boolean, isRoot = true): JSONSchema7 {
  if (typeof schema !== 'object') return { type: 'string' };
  const branch = (schema.anyOf ?? schema.oneOf)?.find(({ type }) => type !== 'null');
  const { description, properties = {}, required, items, ...rest } = { ...schema, ...branch };
  const type = [rest.type ?? (isRoot ? 'object' : 'string')].flat().find((name) => name !== 'null');
  const choices = rest.enum ?? (rest.const === undefined ? undefined : [rest.const]);
  const plain: JSONSchema7 = { type, ...(description && { description }) };
  if (type === 'string' && choices) return { ...plain, enum: choices.map(String) };
  if (type === 'array') return { ...plain, items: plainSchema([items].flat()[0], closedObjects, false) };
  if (type !== 'object') return plain;
  const fields = Object.entries(properties).map(([name, field]) => [name, plainSchema(field, closedObjects, false)]);
  if (fields.length > 0 || isRoot) {
    return { ...plain, properties: Object.fromEntries(fields), ...(required?.length && { required }) };
  }
  return closedObjects ? { type: 'string', description: `JSON object. ${description ?? ''}`.trim() } : plain;
}
