import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import { type BatchFlags, checkOut, performBatch, writeResults } from '../batch.ts';
import { readJson } from '../files.ts';
import { type AgentFlags, grantsOf, modelOf } from '../flags.ts';
import { conclude, perform, type Result } from '../perform.ts';
import { say } from '../terminal.ts';

interface WorkflowFlags extends AgentFlags, BatchFlags {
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

/** Its folder is the user's alone, as the page may be private. */
function keepScreenshot(base64: string): string {
  const path = join(mkdtempSync(join(tmpdir(), 'errand-')), 'failed-step.jpg');
  writeFileSync(path, base64, 'base64');
  return path;
}

async function performWorkflow(path: string, flags: WorkflowFlags): Promise<Result> {
  const request = { file: readJson(path), input: parseInput(flags.input), ...grantsOf(flags), ...modelOf(flags) };
  const { rows, out } = flags;
  const stray = (['parallel', 'resume', 'restart'] as const).find((flag) => flags[flag]);
  if (stray && !rows) throw new ValidationError(`--${stray} goes with --rows.`);
  if (out) checkOut(out, [path, rows]);
  if (rows) return performBatch(request, rows, flags);
  let hasSent = false;
  const result = await perform('errand workflow', flags, async (api, callId) => {
    const { committed = false, imageBase64, ...ending } = await api.runWorkflow({ callId, ...request });
    hasSent = committed;
    if (imageBase64) say(`The page as the step left it: ${keepScreenshot(imageBase64)}`);
    return ending;
  });
  const { status, text, data } = result;
  const row =
    status === 'done'
      ? { status, output: data }
      : { status: status === 'failed' && !hasSent ? status : ('unknown' as const), error: text };
  if (out) await writeResults(out, Object.keys(request.input), [{ cells: request.input, ...row }]);
  return result;
}

export function workflowCommand(path: string, flags: WorkflowFlags): Promise<number> {
  return conclude(performWorkflow(path, flags), flags.json);
}
