import { ValidationError } from '../../shared/errors.ts';
import { type AgentFlags, grantsOf, modelOf } from '../flags.ts';
import { conclude, perform, type Result } from '../perform.ts';

interface RunFlags extends AgentFlags {
  url?: string;
  json?: true;
}

async function performTask(text: string, flags: RunFlags): Promise<Result> {
  if (!text.trim()) throw new ValidationError('The task is empty. Say what to do.');
  const task = { text, url: flags.url, ...grantsOf(flags, flags.url), ...modelOf(flags) };
  return perform('errand run', flags, (api, callId) => api.runTask({ callId, ...task }));
}

export function runCommand(task: string, flags: RunFlags): Promise<number> {
  return conclude(performTask(task, flags), flags.json);
}
