// The tools file, and the options of the four kinds of tool. Every option may be left out.

import { z } from 'zod';
import { jsonSchema, ms } from './fields.ts';
import { siteOf } from './sites.ts';

const name = z
  .string()
  .regex(/^[a-z][\w-]{0,63}$/i, 'A name starts with a letter, and has letters, digits, "_" and "-" only');
const headers = z.record(
  z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
  z.string().regex(/^[ -~]*$/, 'A header has plain ASCII only'),
);
const httpUrl = z.string().refine((url) => siteOf(url) !== undefined, 'Give an http or https address');

const RestOptions = z.strictObject({
  baseUrl: httpUrl.optional(),
  headers: headers.optional(),
  timeoutMs: ms.optional(),
  interceptors: z.strictObject({ request: z.string(), response: z.string(), error: z.string() }).partial().optional(),
  /** Without `ttlMs`, a response is kept only for as long as its own headers allow. */
  cache: z
    .strictObject({ enabled: z.boolean(), ttlMs: ms, maxEntries: z.int().positive().max(10_000) })
    .partial()
    .optional(),
  circuitBreaker: z
    .strictObject({
      enabled: z.boolean(),
      failureThreshold: z.int().positive(),
      resetTimeoutMs: ms,
      halfOpenRequests: z.int().positive(),
    })
    .partial()
    .optional(),
});

export const RestTool = RestOptions.extend({
  name,
  description: z.string().default(''),
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['GET', 'HEAD', 'OPTIONS', 'POST', 'PUT', 'PATCH', 'DELETE']))
    .default('GET'),
  url: z.string(),
  parameters: jsonSchema.prefault({}),
});
export type RestTool = z.infer<typeof RestTool>;

/** Other programs add fields of their own to this JSON, so unknown ones are ignored. */
const McpServer = z
  .object({
    url: httpUrl.optional(),
    /** Left out, Streamable HTTP is tried, and then SSE. */
    type: z.string().optional(),
    headers: headers.optional(),
    /** For a server that does not register clients by itself. */
    oauth: z.object({ clientId: z.string(), scope: z.string() }).partial().optional(),
    command: z.string().min(1).optional(),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), z.string()).optional(),
    cwd: z.string().optional(),
    timeoutMs: ms.optional(),
    /** The tools that run without a confirmation. The server's own word on this is not taken. */
    readOnly: z.array(z.string()).optional(),
    disabled: z.boolean().optional(),
  })
  .refine(({ url, command }) => (url === undefined) !== (command === undefined), 'Give either url or command');
export type McpServer = z.infer<typeof McpServer>;

export function urlOf({ url, baseUrl }: RestTool): string {
  return /^https?:/i.test(url) || !baseUrl ? url : `${baseUrl.replace(/\/$/, '')}/${url.replace(/^\//, '')}`;
}

export const ToolsFile = z
  .strictObject({
    /** What each REST tool of this file has, unless it says otherwise. */
    restDefaults: RestOptions.optional(),
    rest: z.array(RestTool).max(1000).default([]),
    mcpServers: z.record(z.string().regex(/^[\w .-]{1,40}$/), McpServer).default({}),
  })
  .transform(({ restDefaults, rest, mcpServers }, context) => {
    const merged = rest.map((tool, index): RestTool => {
      const whole = { ...restDefaults, ...tool, headers: { ...restDefaults?.headers, ...tool.headers } };
      const refuse = (field: string, message: string): void =>
        context.addIssue({ code: 'custom', path: ['rest', index, field], message: `${message} (in "${tool.name}")` });
      if (!/^https?:\/\/[^/?#{}]+(?:[/?#]|$)/i.test(urlOf(whole)) || !siteOf(urlOf(whole))) {
        refuse('url', 'Give an http or https address, or a baseUrl, with no {argument} in its host');
      }
      if (rest.findIndex((other) => other.name === tool.name) < index) refuse('name', 'Another tool has this name');
      return whole;
    });
    return { rest: merged, mcpServers };
  });
export type ToolsFile = z.infer<typeof ToolsFile>;

export const ToolKindSettings = z.object({
  stateless: z
    .object({
      versionControl: z.boolean().default(false),
      callStatistics: z.boolean().default(true),
      maxFunctions: z.int().positive().default(1000),
    })
    .prefault({}),
  stateful: z
    .object({
      cacheInstances: z.boolean().default(true),
      maxInstances: z.int().positive().default(100),
      expiryMs: ms.default(1_800_000),
      autoCleanup: z.boolean().default(true),
      cleanupIntervalMs: ms.default(60_000),
    })
    .prefault({}),
  mcp: z
    .object({
      maxConnections: z.int().positive().default(10),
      minConnections: z.int().min(0).default(0),
      connectTimeoutMs: ms.default(60_000),
      idleTimeoutMs: ms.default(300_000),
      healthCheckIntervalMs: ms.default(30_000),
    })
    .prefault({}),
});
export type ToolKindSettings = z.infer<typeof ToolKindSettings>;

/** A header whose value is a credential, written out. */
export function isCredential(header: string, value: string): boolean {
  return /auth|key|token|secret|cookie|password/i.test(header) && !value.includes('{{secret:');
}
