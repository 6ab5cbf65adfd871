import { z } from 'zod';
import { jsonSchema, object } from './fields.ts';
import { SANDBOX_APIS } from './sandbox.ts';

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

export const ToolTest = z.strictObject({
  input: object,
  /** Left out, the test checks only that the tool runs and returns the right type. */
  output: z.unknown().optional(),
  /** What each declared tool, or `fetch`, answers in turn. The last answer repeats. */
  stubs: z.record(z.string(), z.array(z.unknown()).min(1)).optional(),
});
export type ToolTest = z.infer<typeof ToolTest>;

export const ToolRequirement = ScriptTool.partial({ code: true }).extend({
  expectedOutput: z.string().min(1),
  tests: z.array(ToolTest).max(50).optional(),
});
export type ToolRequirement = z.infer<typeof ToolRequirement>;

/** What is exported and imported: a requirement that comes with its code. */
export const ToolFile = ToolRequirement.required({ code: true }).extend({
  format: z.literal(1, 'This Errand reads format 1; a later format needs a later Errand'),
});
export type ToolFile = z.infer<typeof ToolFile>;

export const FactorySettings = z.object({
  enabled: z.boolean().default(true),
  strategy: z.enum(['template', 'llm', 'hybrid']).default('hybrid'),
  runTests: z.boolean().default(true),
  testCases: z.int().min(1).max(20).default(3),
});
export type FactorySettings = z.infer<typeof FactorySettings>;

export interface ToolVersion {
  toolId: string;
  version: number;
  /** Set while the cache serves this version for that requirement. */
  requirementHash?: string;
  script: ScriptTool;
  expectedOutput: string;
  tests: ToolTest[];
  origin: 'template' | 'llm' | 'hybrid' | 'supplied';
  createdAt: number;
}

/** All that is needed to offer a made tool. Its code stays with its version until it is called. */
export interface MadeTool extends Omit<ScriptTool, 'code'> {
  id: string;
  /** Empty once the user has kept it. */
  conversationId: string;
  version: number;
  enabled: boolean;
}

/** Each is undefined until there is something to count. */
export interface FactoryMetrics {
  tool_creation_success_rate?: number;
  /** The mean time that a made tool's own code takes, in milliseconds. */
  tool_execution_latency?: number;
  sandbox_timeout_rate?: number;
  cache_hit_rate?: number;
}
