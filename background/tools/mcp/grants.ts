import { z } from 'zod';
import { StoredDocument } from '../../storage/stored-document.ts';

/** What the user has seen of each MCP tool, and said about it, by the server's address and the tool's name. */
export const storedMcpGrants = new StoredDocument(
  'mcpGrants',
  z.record(z.string(), z.object({ hash: z.string(), readOnly: z.boolean() })).default({}),
);

const Listed = z.object({
  name: z.string(),
  description: z.string().optional(),
  inputSchema: z.record(z.string(), z.unknown()),
});
export type Listed = z.infer<typeof Listed>;

/** The tools that each server listed last, by its URL, so that offering them takes no connection. */
export const storedMcpListings = new StoredDocument('mcpListings', z.record(z.string(), z.array(Listed)).default({}));
