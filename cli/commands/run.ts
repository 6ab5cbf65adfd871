import { ValidationError } from '../../shared/errors.ts';
import { checkWritable, writeWhole } from '../files.ts';
import { type AgentFlags, grantsOf, modelOf } from '../flags.ts';
import { conclude, perform, type Result } from '../perform.ts';
import { say } from '../terminal.ts';

interface RunFlags extends AgentFlags {
  url?: string;
  save?: string;
  json?: true;
}

async function performTask(text: string, flags: RunFlags): Promise<Result> {
  if (!text.trim()) throw new ValidationError('The task is empty. Say what to do.');
  const task = { text, url: flags.url, ...grantsOf(flags, flags.url), ...modelOf(flags) };
  const { save } = flags;
  if (save) checkWritable(save);
  const result = await perform('errand run', flags, (api, callId) =>
    api.runTask({ callId, ...task, save: Boolean(save) }),
  );
  if (save && result.draft) {
    const { workflow, review } = result.draft;
    writeWhole(save, `${JSON.stringify(workflow, null, 2)}\n`);
    say(`Saved ${save}. Its inputs: ${Object.keys(workflow.inputs?.properties ?? {}).join(', ') || 'none'}.`);
    for (const { kind, nodeId, text } of review)
      say(`  "${nodeId}" ${kind === 'model' ? 'needs a model' : 'always uses'}: ${text}`);
  }
  return result;
}

export function runCommand(task: string, flags: RunFlags): Promise<number> {
  return conclude(performTask(task, flags), flags.json);
}
