import { z } from 'zod';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import { type AgentFlags, grantsOf, modelOf } from '../flags.ts';
import { conclude, perform, type Result } from '../perform.ts';
import { readJson } from '../read-json.ts';

interface WorkflowFlags extends AgentFlags {
  input?: string;
  json?: true;
}

function parseInput(json = '{}'): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch (error) {
    const cause = error instanceof SyntaxError ? ` (${messageOf(error)})` : '';
    throw new ValidationError(`--input must be a JSON object, such as '{"name": "Ada"}'${cause}.`);
  }
}

async function performWorkflow(path: string, flags: WorkflowFlags): Promise<Result> {
  const request = { file: readJson(path), input: parseInput(flags.input), ...grantsOf(flags), ...modelOf(flags) };
  return perform('errand workflow', flags, (api, callId) => api.runWorkflow({ callId, ...request }));
}

export function workflowCommand(path: string, flags: WorkflowFlags): Promise<number> {
  return conclude(performWorkflow(path, flags), flags.json);
}
