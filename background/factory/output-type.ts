import type { z } from 'zod';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const PRIMITIVES = ['string', 'number', 'boolean', 'null', 'object', 'array', 'integer'] as const;
const TOKEN = /\[\]|"[^"]*"|'[^']*'|[\w$]+|\S/g;

/** Reads `{ valid: boolean, errors?: string[] }` and the like as a schema. Prose, or a type it cannot read, gives none. */
export function schemaOfType(text: string): JsonSchema | undefined {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const take = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());

  function object(): JsonSchema {
    const properties: Record<string, JsonSchema> = {};
    const required: string[] = [];
    while (!take('}')) {
      const name = tokens.shift()?.replace(/^["']|["']$/g, '') ?? '';
      if (!take('?')) required.push(name);
      if (!take(':')) throw new SyntaxError(name);
      properties[name] = union();
      if (!take(',')) take(';');
    }
    return { type: 'object', properties, required };
  }

  function single(): JsonSchema {
    const token = tokens.shift() ?? '';
    const type = PRIMITIVES.find((primitive) => primitive === token.toLowerCase());
    if (token === '{') return object();
    if (type === 'array' && take('<')) {
      const items = union();
      if (take('>')) return { type, items };
    } else if (type) return { type };
    if (/^["']/.test(token)) return { const: token.slice(1, -1) };
    if (token === 'any' || token === 'unknown') return {};
    throw new SyntaxError(token);
  }

  function union(): JsonSchema {
    let schema = single();
    while (take('[]')) schema = { type: 'array', items: schema };
    return take('|') ? { anyOf: [schema, union()] } : schema;
  }

  try {
    const schema = union();
    return tokens.length === 0 ? schema : undefined;
  } catch {
    return undefined;
  }
}
