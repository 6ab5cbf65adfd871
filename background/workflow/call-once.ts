// A node's call through the door. Whatever happens to the worker, a write is never sent twice without a person's word.
import { delay } from '../../shared/abort.ts';
import { sentenceOf } from '../../shared/call-sentence.ts';
import type { Entry, Step } from '../../shared/entries.ts';
import { TimeoutError, ToolExecutionError, UnknownOutcomeError } from '../../shared/errors.ts';
import { readEntries } from '../storage/journal.ts';
import { errorOf, resultOf, wasWritten } from '../tools/results.ts';
import type { CallOptions, Tool } from '../tools/tool.ts';
import type { Execution } from './execution.ts';
import { extendTrail, restorePage } from './page-trail.ts';
import { type Call, noteTyped, readBack } from './read-back.ts';

const RETRY_DELAY_MS = 1000;
/** Trying again cannot help with these, and they keep their own class. */
const FINAL_ERRORS = ['ValidationError', 'DeniedError', 'NeedsUserError'];

export interface Attempts extends Pick<CallOptions, 'timeoutMs' | 'commit' | 'isUnread'> {
  retries?: number;
  retryDelayMs?: number;
}

const unsent = new WeakSet<Error>();

/** The call failed for a reason that another way might get round, and is known to have changed nothing. */
export function isUnsent(error: unknown): error is Error {
  return error instanceof Error && unsent.has(error);
}

/** The last attempt that an earlier life of this node sent. */
async function findSent({ thread }: Execution, callId: string): Promise<Entry<Step> | undefined> {
  const entries = await readEntries(thread.conversationId, thread.sinceSeq);
  return entries
    .filter((entry) => entry.type === 'step')
    .findLast((step) => step.callId === callId && wasWritten(step));
}

/** Returns the step as done, or nothing if it is to be sent again. */
async function settleUnknown(execution: Execution, step: Entry<Step>): Promise<Entry<Step> | undefined> {
  const { run, signal } = execution.scope;
  execution.thread.committed ||= Boolean(execution.options.unattended);
  await run.write({ ...step, status: 'unknown' });
  signal.throwIfAborted();
  const action = sentenceOf(step);
  if (execution.options.unattended) throw new UnknownOutcomeError(`It is not known whether this happened: ${action}`);
  const { choice } = await run.ask({ kind: 'unknown', action }, signal);
  if (choice === 'happened') return { ...step, status: 'done', text: 'The user says that it happened.', data: null };
  if (choice === 'stop') {
    run.stop();
    signal.throwIfAborted();
  }
  await run.write({ ...step, status: 'failed', sent: false, text: 'The user says that it did not happen.' });
  return undefined;
}

function errorFor(step: Step): Error {
  if (FINAL_ERRORS.includes(step.error ?? '')) return errorOf(step);
  if (step.error === 'TimeoutError' && step.text.startsWith('Tool execution timeout'))
    return new TimeoutError(step.text);
  return new ToolExecutionError(`Tool execution failed: ${step.text}`);
}

function failureOf(step: Step): Error {
  const error = errorFor(step);
  // A target that matches several elements is refused as bad arguments are, though it is the page that has changed.
  const isFinal = FINAL_ERRORS.includes(error.name) && !/\d+ elements match /.test(step.text);
  if (!isFinal && !wasWritten(step)) unsent.add(error);
  return error;
}

/** Resolves to the tool's result, which is stored along with the cursor. */
export async function callOnce(
  execution: Execution,
  tool: Tool,
  args: unknown,
  attempts: Attempts = {},
): Promise<unknown> {
  const { thread, scope, options, pending } = execution;
  const { retries = 0, retryDelayMs = RETRY_DELAY_MS, timeoutMs, commit, isUnread } = attempts;
  const { approved, reviewCommit } = options;
  const callId = `${thread.id} ${thread.stepCount}`;
  const send = async (): Promise<Entry<Step>> => {
    await restorePage(execution, { tool: tool.name, args });
    const move = { tool, args };
    const rest: Call = options.readsBack ? await readBack(execution, move, timeoutMs) : move;
    if (rest.failed) return rest.failed;
    return scope.execute(rest.tool, rest.args, {
      callId,
      timeoutMs,
      commit,
      isUnread,
      approved,
      reviewCommit,
      threadId: thread.id,
      deferResult: true,
    });
  };

  let step = execution.isResumed ? await findSent(execution, callId) : undefined;
  if (step && step.status !== 'done') step = { ...step, status: 'unknown' };
  for (let failures = 0; ;) {
    step ??= await send();
    thread.committed ||= step.commit;
    if (step.status === 'unknown') step = await settleUnknown(execution, step);
    if (!step) continue;
    if (step.status === 'done') {
      pending.entries.push(step);
      extendTrail(execution, step);
      if (options.readsBack) await noteTyped(execution, step);
      return resultOf(step);
    }
    const isFinal = wasWritten(step) || FINAL_ERRORS.includes(step.error ?? '') || scope.signal.aborted;
    if (isFinal || ++failures > retries) {
      thread.committed ||= wasWritten(step);
      pending.entries.push(step);
      throw failureOf(step);
    }
    await scope.run.write(step);
    await delay(retryDelayMs, scope.signal);
    step = undefined;
  }
}
