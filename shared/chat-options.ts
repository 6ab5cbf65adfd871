import { z } from 'zod';

/** The two switches under the message box: Read page, and Use browser. */
export const ChatOptions = z.object({ includePageContext: z.boolean(), enableBrowserControl: z.boolean() });
export type ChatOptions = z.infer<typeof ChatOptions>;
