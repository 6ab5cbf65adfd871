import { z } from 'zod';

const text = z.string().max(100_000);
const element = z.object({
  role: text,
  name: text,
  row: z.array(text).max(20).optional(),
  hasTwins: z.boolean().optional(),
  isChoice: z.boolean().optional(),
  group: z.object({ name: text, label: text }).optional(),
});

/** What the recorder in a page reports. It runs in the site's process, so all of it is checked. */
export const Recorded = z.discriminatedUnion('tool', [
  z.object({ tool: z.literal('click'), element, commit: z.boolean(), dblClick: z.literal(true).optional() }),
  z.object({ tool: z.literal('hover'), element }),
  z.object({ tool: z.literal('drag_element'), element, goal: element }),
  z.object({ tool: z.literal('fill'), element, value: text }),
  z.object({ tool: z.literal('attach_file'), element, paths: z.array(text) }),
  z.object({ tool: z.literal('press_key'), key: text, commit: z.boolean() }),
  /** The page's text, when it has come to rest. */
  z.object({ tool: z.literal('look'), text }),
]);
export type Recorded = z.infer<typeof Recorded>;

/** Each report also says when it was made. */
export const Timed = z.object({ at: z.number() });
