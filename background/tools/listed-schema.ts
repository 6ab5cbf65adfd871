import { z } from 'zod';

/** Every request pays for a tool's schema, so it leaves out what tells a model nothing. The door still checks it all. */
export function listedSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  return z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema: part }) {
      for (const keyword of ['propertyNames', 'pattern', 'minLength', 'minItems']) delete part[keyword];
      if (Object.keys(part.additionalProperties ?? {}).length === 0) delete part.additionalProperties;
      if (part.maximum === Number.MAX_SAFE_INTEGER) delete part.maximum;
    },
  });
}
