import { type Schema, Validator } from '@cfworker/json-schema';
import { z } from 'zod';
import type { Tool } from './tool.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Errors that only say that something inside them failed. */
const SUMMARIES = new Set(['properties', 'items', 'prefixItems', 'allOf', '$ref', 'if', 'false']);

/** A zod schema that checks against a JSON Schema. This validator needs no `eval`. */
export function fromJsonSchema(schema: JsonSchema): z.ZodType {
  // The validator writes into the schema that it is given.
  let validator: Validator | undefined;
  return z.unknown().check(({ value, issues }) => {
    validator ??= new Validator(structuredClone(schema) as Schema, '2020-12', false);
    const { errors } = validator.validate(JSON.parse(JSON.stringify(value ?? null)));
    const causes = errors.filter(({ keyword }) => !SUMMARIES.has(keyword));
    for (const { instanceLocation, error } of (causes.length > 0 ? causes : errors).slice(0, 5)) {
      const path = instanceLocation.split('/').slice(1).map(decodeURIComponent);
      issues.push({ code: 'custom', input: value, path, message: error });
    }
  });
}

/** The two fields of a tool that is declared by a JSON Schema. */
export function declaredBy(parameters: JsonSchema): Pick<Tool, 'schema' | 'parameters'> {
  return { parameters: { type: 'object', ...parameters }, schema: fromJsonSchema(parameters) };
}
