// Fields that the file formats and the requests have in common.
import { z } from 'zod';
import { MAX_TIMER_MS } from './limits.ts';

export const id = z.string().min(1);
export const object = z.record(z.string(), z.unknown());
export const ms = z.int().positive().max(MAX_TIMER_MS);

export const jsonSchema = object.transform((schema) => schema as z.core.JSONSchema.JSONSchema);
