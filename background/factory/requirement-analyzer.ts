import type { z } from 'zod';
import { ValidationError } from '../../shared/errors.ts';
import type { ToolRequirement } from '../../shared/made-tools.ts';
import { toSite } from '../../shared/sites.ts';
import { hashOf } from '../storage/workflows.ts';
import type { Tool } from '../tools/tool.ts';
import { schemaOfType } from './output-type.ts';

const IMPOSSIBLE: [RegExp, string][] = [
  [
    /\b(?:file ?system|(?:from|to|on) (?:the )?(?:local )?disk)\b|文件系统/i,
    'use the file system; declare the tools for named files',
  ],
  [
    /\blisten(?:s|ing)? on (?:a |the )?(?:port|socket)|\b(?:start|run|open)s? an? (?:http |web |tcp )server\b|监听端口/i,
    'listen on the network',
  ],
  [
    /\b(?:child|sub)[ _-]?process|\b(?:run|execute|spawn)s? (?:a |an )?(?:shell|terminal|bash) command|子进程/i,
    'start a program',
  ],
];

/** A requirement, checked and ready to build from. */
export interface Specification extends ToolRequirement {
  /** Known when `expectedOutput` is written as a type. */
  outputSchema?: z.core.JSONSchema.JSONSchema;
  declaredTools: Tool[];
  /** The same for the same requirement, in whatever order its fields came. */
  hash: string;
}

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!value || typeof value !== 'object') return value;
  const fields = Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(fields.map(([key, field]) => [key, sorted(field)]));
}

export async function analyzeRequirement(
  given: ToolRequirement,
  find: (name: string) => Tool | undefined,
): Promise<Specification> {
  const { name, description, inputSchema, expectedOutput, tools = [], code } = given;
  const impossible = code ? undefined : IMPOSSIBLE.find(([pattern]) => pattern.test(description));
  if (impossible) throw new ValidationError(`A made tool cannot ${impossible[1]}.`);
  if ((inputSchema.type ?? 'object') !== 'object') throw new ValidationError('inputSchema: its type must be "object".');
  const declaredTools = tools.map((inner) => {
    const tool = inner === name || inner === 'create_tool' ? undefined : find(inner);
    if (!tool) throw new ValidationError(`tools: ${inner} is not a tool that this one can call.`);
    return tool;
  });
  const requirement = { ...given, sites: given.sites?.map(toSite) };
  return {
    ...requirement,
    declaredTools,
    outputSchema: schemaOfType(expectedOutput),
    hash: await hashOf(sorted(requirement)),
  };
}
