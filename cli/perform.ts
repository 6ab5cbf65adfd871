// What `errand run` and `errand workflow` share: one run, followed in the terminal, and its result.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientApi, ClientResults } from '../shared/client-api.ts';
import type { Outcome } from '../shared/entries.ts';
import { messageOf } from '../shared/errors.ts';
import type { RunEvent } from '../shared/events.ts';
import { identityOf, type Link, openLink } from './bridge/link.ts';
import { EXIT, exitCodeOf } from './exit-codes.ts';
import type { AgentFlags } from './flags.ts';
import { progressOf } from './progress.ts';
import { TerminalQuestions } from './questions.ts';
import { spendingOf } from './spending.ts';
import { interruption, printable, say } from './terminal.ts';

const STOP_MS = 2000;

export interface Result extends Partial<Pick<ClientResults['runTask'], 'usage' | 'ms' | 'data' | 'draft'>> {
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

/** `start` begins the run. `describe` gives the line that an event gets on stderr, if any. */
export async function perform(
  name: string,
  flags: AgentFlags,
  start: (api: ClientApi, callId: string) => Promise<ClientResults['runTask']>,
  describe: (event: RunEvent) => string | undefined = progressOf,
): Promise<Result> {
  const questions = new TerminalQuestions(flags);
  const link: Link = await openLink(flags, {
    onToolsChanged() {},
    onEvent(event: RunEvent) {
      const line = describe(event);
      if (line) say(line);
      questions.onEvent(event, link);
    },
  });
  try {
    const callId = randomUUID();
    await link.api.hello(identityOf(name));
    const ending = start(link.api, callId);
    const first = await Promise.race([ending, interruption()]);
    if (typeof first !== 'number') {
      const text = first.kind === 'key' ? `${first.text} The command line takes it from ERRAND_API_KEY.` : first.text;
      return { ...first, text, ...RESULTS[first.status] };
    }
    // The run is given a moment to record how it ended.
    await Promise.race([Promise.allSettled([link.api.cancel({ callId }), ending]), sleep(STOP_MS)]);
    return { status: 'stopped', text: 'Stopped.', exitCode: first };
  } finally {
    questions.close();
    await link.close();
  }
}

/** Prints the result, or whatever kept there from being one, and returns the exit code. */
export async function conclude(performing: Promise<Result>, asJson = false): Promise<number> {
  const { status, text, data, exitCode, usage, ms } = await performing.catch((error: unknown): Result => {
    const code = exitCodeOf(error);
    return { status: code === EXIT.needsUser ? 'needs_user' : 'failed', text: messageOf(error), exitCode: code };
  });
  const isDone = status === 'done';
  if (!isDone) say(`errand: ${text}`);
  const output = data === undefined ? (isDone ? text : null) : data;
  const spent = usage && { ...usage, unpriced: undefined };
  if (asJson) console.log(JSON.stringify({ status, output, error: isDone ? undefined : text, usage: spent, ms }));
  else if (isDone) console.log(printable(text));
  if (usage && ms !== undefined && !asJson && process.stderr.isTTY) say(await spendingOf(usage, ms));
  return exitCode;
}
