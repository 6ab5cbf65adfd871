// The workflow file. Objects are strict, so a misspelt field is refused and not ignored.

import { z } from 'zod';
import { jsonSchema, ms, object } from './fields.ts';
import { ScriptTool } from './made-tools.ts';

const WORKFLOW_FORMAT = 1;
const MAX_NODES = 5000;

export const RESERVED_NAMES = ['input', 'nodes', 'date'];
const JOIN_STRATEGIES = [
  'ALL_COMPLETED',
  'ANY_COMPLETED',
  'ALL_FAILED',
  'ANY_FAILED',
  'SUCCESS_COUNT_THRESHOLD',
] as const;

const id = z.string().regex(/^(?!__proto__$)[\p{L}\d_-]+$/u, 'An id has letters, digits, "_" and "-" only');
const variableName = z
  .string()
  .regex(/^[a-z]\w*$/i, 'A variable starts with a letter, and has letters, digits and "_" only')
  .refine((name) => !RESERVED_NAMES.includes(name), `${RESERVED_NAMES.join(', ')} are taken`);

export const NODE_CONFIGS = {
  START: z.strictObject({}),
  END: z.strictObject({ output: z.unknown().optional() }),
  TOOL: z.strictObject({
    toolName: z
      .string('Tool node must have toolName and parameters')
      .min(1, 'Tool node must have toolName and parameters'),
    parameters: object.optional(),
    timeoutMs: ms.optional(),
    retries: z.int().min(0).max(100).optional(),
    retryDelayMs: ms.or(z.literal(0)).optional(),
    commit: z.boolean().optional(),
    /** What must be true of the page afterwards. With `fresh`, lines that were there before the step do not count. */
    check: z
      .strictObject({
        text: z.string().min(1).optional(),
        url: z.string().min(1).optional(),
        fresh: z.boolean().optional(),
        /** For a site that says nothing when all is well: no new sentence, and no alert, refuses. */
        noRefusal: z.boolean().optional(),
      })
      .optional(),
  }),
  FORK: z.strictObject({ forkId: z.string().optional(), forkStrategy: z.enum(['parallel', 'serial']).optional() }),
  JOIN: z.strictObject({
    joinId: z.string().optional(),
    joinStrategy: z.enum(JOIN_STRATEGIES).optional(),
    threshold: z.int().positive().optional(),
    timeoutMs: ms.optional(),
  }),
  VARIABLE: z
    .strictObject({ name: variableName, value: z.unknown().optional(), expression: z.string().optional() })
    .refine((config) => 'value' in config !== 'expression' in config, 'Give either value or expression'),
  ROUTE: z.strictObject({}),
  LOOP_START: z
    .strictObject({
      over: z.union([z.string(), z.array(z.unknown())]).optional(),
      while: z.string().optional(),
      as: variableName.optional(),
      indexAs: variableName.optional(),
      maxIterations: z.int().positive().optional(),
    })
    .refine((config) => config.over !== undefined || config.while !== undefined, 'Give over or while'),
  LOOP_END: z.strictObject({ collect: z.unknown().optional(), breakWhen: z.string().optional() }),
  /** `workflow` is a saved workflow's name, or a whole workflow. */
  SUBGRAPH: z.strictObject({ workflow: z.union([z.string().min(1), object]), input: object.optional() }),
  LLM: z.strictObject({ prompt: z.string().min(1), outputSchema: jsonSchema.optional() }),
  AGENT: z.strictObject({ goal: z.string().min(1), maxLoops: z.int().positive().optional() }),
  CODE: ScriptTool.pick({ code: true, tools: true, sites: true }).extend({ input: z.unknown().optional() }),
  USER_INTERACTION: z.strictObject({
    prompt: z.string().min(1),
    kind: z.enum(['text', 'confirm', 'handover']).optional(),
    options: z.array(z.string()).optional(),
  }),
};

export type NodeType = keyof typeof NODE_CONFIGS;
export const NODE_TYPES = Object.keys(NODE_CONFIGS) as NodeType[];
export type NodeConfig<Type extends NodeType> = z.infer<(typeof NODE_CONFIGS)[Type]>;
export type WorkflowNode<Type extends NodeType = NodeType> = {
  [T in Type]: { id: string; type: T; name?: string; config: NodeConfig<T> };
}[Type];

const Node = z
  .strictObject({
    id,
    type: z.enum(NODE_TYPES),
    name: z.string().optional(),
    config: z.unknown().optional(),
  })
  .transform((node, context) => {
    const { data, error } = NODE_CONFIGS[node.type].safeParse(node.config ?? {});
    for (const { path, message } of error?.issues ?? [])
      context.addIssue({ code: 'custom', path: ['config', ...path], message });
    return { ...node, config: data } as WorkflowNode;
  });

const Edge = z.strictObject({ from: z.string(), to: z.string(), when: z.string().optional() });
export type Edge = z.infer<typeof Edge>;

export const Workflow = z.strictObject({
  format: z.literal(
    WORKFLOW_FORMAT,
    `This Errand reads format ${WORKFLOW_FORMAT}; a later format needs a later Errand`,
  ),
  id: z.string().min(1).optional(),
  version: z.union([z.number(), z.string()]).optional(),
  name: z.string().trim().min(1),
  description: z.string().optional(),
  inputs: jsonSchema.optional(),
  config: z
    .strictObject({
      variables: z.record(variableName, z.unknown()).optional(),
      tags: z.array(z.string()).optional(),
      maxSteps: z.int().positive().optional(),
      timeoutMs: ms.optional(),
      continueOnError: z.boolean().optional(),
      /** The input that identifies a row. A batch skips the rows that an earlier one sent. */
      rememberBy: z.string().optional(),
    })
    .optional(),
  /** For a workflow that was saved from a run: the request with its inputs as references, and what the run took. */
  learned: z
    .strictObject({
      request: z.string(),
      ms: z.number(),
      tokens: z.number(),
      /** The values that the run sent. The inputs' defaults start as these, but may be edited. */
      sent: object.optional(),
    })
    .optional(),
  /** Made tools that travel with the workflow. */
  tools: z.array(ScriptTool).optional(),
  nodes: z.array(Node).max(MAX_NODES),
  edges: z.array(Edge).max(MAX_NODES * 4),
});
export type Workflow = z.infer<typeof Workflow>;

/** Triggers are not part of the file, so importing one never starts anything. */
export const Triggers = z.object({
  schedule: z.object({ cron: z.string(), input: object.default({}) }).optional(),
  shortcut: z.literal([1, 2, 3]).optional(),
  contextMenu: z.boolean().optional(),
});
export type Triggers = z.infer<typeof Triggers>;

export interface SavedWorkflow {
  id: string;
  workflow: Workflow;
  triggers: Triggers;
  /** The hash that the user approved, which covers subgraphs and made tools. */
  approvedHash?: string;
  /** A version with a healed step, for the user to accept. */
  proposal?: Workflow;
  /** When the schedule is next due. */
  dueAt?: number;
  /** The conversations of its latest runs, newest first. */
  runs: string[];
  updatedAt: number;
}

/** A run that nobody was watching, and that the user should look at. The toolbar badge counts these. */
export interface Notice {
  kind: 'missed' | 'waiting' | 'failed';
  name: string;
  conversationId: string;
}

/** The inputs that name a file to upload. */
export function uploadedInputs({ nodes }: Workflow): string[] {
  const paths = nodes.flatMap(({ type, config }) =>
    type === 'TOOL' && config.toolName === 'attach_file' ? config.parameters?.paths : [],
  );
  return [...new Set(paths.flatMap((path) => /^\{\{input\.([^.}]+)\}\}$/.exec(String(path))?.[1] ?? []))];
}
