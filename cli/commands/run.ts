import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientResults } from '../../shared/client-api.ts';
import type { Outcome } from '../../shared/entries.ts';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import type { RunEvent } from '../../shared/events.ts';
import { identityOf, type Link, openLink } from '../bridge/link.ts';
import { EXIT, exitCodeOf } from '../exit-codes.ts';
import { type AgentFlags, grantsOf, modelOf } from '../flags.ts';
import { progressOf } from '../progress.ts';
import { TerminalQuestions } from '../questions.ts';
import { interruption, printable, say } from '../terminal.ts';

const STOP_MS = 2000;

interface RunFlags extends AgentFlags {
  url?: string;
  json?: true;
}

interface Result extends Partial<Pick<ClientResults['runTask'], 'usage' | 'ms'>> {
  status: 'done' | 'failed' | 'stopped' | 'needs_user';
  text: string;
  exitCode: number;
}

const RESULTS: Record<Outcome['status'], Omit<Result, 'text'>> = {
  done: { status: 'done', exitCode: EXIT.done },
  failed: { status: 'failed', exitCode: EXIT.failed },
  unfinished: { status: 'failed', exitCode: EXIT.failed },
  stopped: { status: 'stopped', exitCode: EXIT.failed },
  paused: { status: 'needs_user', exitCode: EXIT.needsUser },
  step_limit: { status: 'needs_user', exitCode: EXIT.needsUser },
  needs_user: { status: 'needs_user', exitCode: EXIT.needsUser },
};

async function performTask(text: string, flags: RunFlags): Promise<Result> {
  if (!text.trim()) throw new ValidationError('The task is empty. Say what to do.');
  const questions = new TerminalQuestions(flags);
  const link: Link = await openLink(flags, {
    onToolsChanged() {},
    onEvent(event: RunEvent) {
      const line = progressOf(event);
      if (line) say(line);
      questions.onEvent(event, link);
    },
  });
  try {
    const callId = randomUUID();
    const task = { callId, text, url: flags.url, ...grantsOf(flags, flags.url), ...modelOf(flags) };
    await link.api.hello(identityOf('errand run'));
    const ending = link.api.runTask(task);
    const first = await Promise.race([ending, interruption()]);
    if (typeof first !== 'number') return { ...first, ...RESULTS[first.status] };
    // The run is given a moment to record how it ended.
    await Promise.race([Promise.allSettled([link.api.cancel({ callId }), ending]), sleep(STOP_MS)]);
    return { status: 'stopped', text: 'Stopped.', exitCode: first };
  } finally {
    questions.close();
    await link.close();
  }
}

export async function runCommand(task: string, flags: RunFlags): Promise<number> {
  const { status, text, exitCode, usage, ms } = await performTask(task, flags).catch((error: unknown): Result => {
    const code = exitCodeOf(error);
    return { status: code === EXIT.needsUser ? 'needs_user' : 'failed', text: messageOf(error), exitCode: code };
  });
  const isDone = status === 'done';
  if (!isDone) say(`errand: ${text}`);
  if (flags.json)
    console.log(JSON.stringify({ status, output: isDone ? text : null, error: isDone ? undefined : text, usage, ms }));
  else if (isDone) console.log(printable(text));
  return exitCode;
}
