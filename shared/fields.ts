// Fields that the workflow file, the tools file and the made tool file have in common.
import { z } from 'zod';
import { MAX_TIMER_MS } from './limits.ts';

export const ms = z.int().positive().max(MAX_TIMER_MS);

export const jsonSchema = z
  .record(z.string(), z.unknown())
  .transform((schema) => schema as z.core.JSONSchema.JSONSchema);
