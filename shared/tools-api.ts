// What the panel can ask about tools.
import { z } from 'zod';
import type { ToolListing } from './client-api.ts';
import type { Table } from './sheets/table.ts';

const name = z.string().min(1);

export const toolsRequests = {
  listTools: z.void(),
  /** A tools file, or the usual `mcpServers` JSON. An entry replaces the one with its name. */
  addTools: z.object({ file: z.unknown() }),
  removeTools: z.object({ kind: z.enum(['rest', 'mcp']), name }),
  /** Connects, with a sign-in window if the server asks for one, and lists its tools again. */
  connectServer: z.object({ name }),
  enableTool: z.object({ name, enabled: z.boolean() }),
  /** For an MCP tool. It also accepts a description that has changed. */
  markReadOnly: z.object({ name, readOnly: z.boolean() }),
  /** Makes one call in a conversation of its own, where any question and the result appear. */
  tryTool: z.object({ name, args: z.unknown() }),

  listTables: z.object({ conversationId: name }),
  /** The first `limit` rows, or all of them. */
  readTable: z.object({ conversationId: name, ownerId: name, name, limit: z.int().positive().optional() }),
};

export type ToolKind = 'built-in' | 'stateless' | 'stateful' | 'rest' | 'mcp' | 'made' | 'workflow';

export interface ToolStatistics {
  calls: number;
  failures: number;
  totalMs: number;
  lastCalledAt: number;
}

export interface ToolView extends ToolListing {
  kind: ToolKind;
  enabled: boolean;
  statistics?: ToolStatistics;
  /** An MCP tool's server. */
  server?: string;
  /** Its description is not the one that the user saw, so it has lost its grant. */
  isChanged?: boolean;
}

export interface ServerView {
  name: string;
  /** None for a program that the native host starts. */
  url?: string;
  /** It comes from the file that `errand connect --tools` named, so it cannot be removed here. */
  isFromFile: boolean;
  isConnected: boolean;
  error?: string;
}

export interface ToolsView {
  tools: ToolView[];
  servers: ServerView[];
}

export interface ToolsResults {
  listTools: ToolsView;
  addTools: ToolsView;
  removeTools: ToolsView;
  connectServer: ToolsView;
  enableTool: ToolsView;
  markReadOnly: ToolsView;
  tryTool: { conversationId: string };
  /** A table belongs to the conversation, or to one of its workflow threads. */
  listTables: { ownerId: string; name: string; count: number }[];
  readTable: Table;
}
