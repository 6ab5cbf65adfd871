import { type Schema, Validator } from '@cfworker/json-schema';
import { z } from 'zod';
import type { Tool } from './tool.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Errors that only say that something inside them failed. */
const SUMMARIES = new Set(['properties', 'items', 'prefixItems', 'allOf', '$ref', 'if', 'false']);

/** Servers declare all sorts of drafts. The validator refuses some by name, though it knows their keywords. */
function withoutDraft(schema: JsonSchema): Schema {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    key === '$schema' && typeof value === 'string' ? undefined : value,
  );
}

/** A zod schema that checks against a JSON Schema. This validator needs no `eval`. */
export function fromJsonSchema(schema: JsonSchema): z.ZodType {
  let validator: Validator | undefined;
  return z.unknown().check(({ value, issues }) => {
    validator ??= new Validator(withoutDraft(schema), { shortCircuit: false });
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
