import { z } from 'zod';
import { SANDBOX_APIS } from './sandbox.ts';

const jsonSchema = z.record(z.string(), z.unknown()).transform((schema) => schema as z.core.JSONSchema.JSONSchema);

/** A tool whose handler is code for the sandbox. It can reach the tools and the sites that it declares, and no more. */
export const ScriptTool = z.strictObject({
  name: z
    .string()
    .regex(/^(?!.*__)[a-z]\w{0,63}$/i, 'A name starts with a letter, and has letters, digits and single "_" only'),
  description: z.string().min(1).max(1000),
  inputSchema: jsonSchema,
  code: z.string().min(1),
  tools: z.array(z.string()).optional(),
  sites: z.array(z.string()).optional(),
  constraints: z
    .strictObject({
      /** In milliseconds. */
      timeout: z.int().positive().optional(),
      /** In megabytes. */
      memory: z.int().min(16).optional(),
      allowedAPIs: z.array(z.enum(SANDBOX_APIS)).optional(),
    })
    .optional(),
});
export type ScriptTool = z.infer<typeof ScriptTool>;
