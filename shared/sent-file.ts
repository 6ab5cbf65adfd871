import { z } from 'zod';
import { MAX_FILE_BYTES } from './files.ts';

/** A file as it travels in a message. */
export const SentFile = z.object({
  name: z.string().min(1).max(255),
  mediaType: z.string(),
  base64: z.string().max(Math.ceil(MAX_FILE_BYTES / 3) * 4),
});
export type SentFile = z.output<typeof SentFile>;
