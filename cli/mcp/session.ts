import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientResults, TaskRequest } from '../../shared/client-api.ts';
import type { RunEvent } from '../../shared/events.ts';
import { identityOf, type Link, openLink } from '../bridge/link.ts';
import { type AgentFlags, grantsOf, modelOf } from '../flags.ts';
import { progressOf } from '../progress.ts';
import { nobodyCanAnswer, whereToAnswer } from '../questions.ts';
import { say } from '../terminal.ts';

const STOP_MS = 1000;
const REMINDER_MS = 10_000;
/** Clients give up on a silent call after a minute, and would then never learn what it waited for. */
const SILENT_WAIT_MS = 50_000;

/** One request of the MCP client. */
export interface Caller {
  name: string;
  signal: AbortSignal;
  /** Given if the client follows the call's progress. */
  onProgress?(message: string): void;
  onWaiting(message: string): void;
}

/** An MCP client's run in the extension. After a Stop or a lost browser, the next call starts another. */
export class McpSession {
  onToolsChanged = (): void => {};
  readonly #flags: AgentFlags;
  readonly #grants: Pick<TaskRequest, 'sites' | 'confirmAll'>;
  #link?: Promise<Link>;
  #runId?: string;
  #caller?: Caller;
  #turn: Promise<unknown> = Promise.resolve();
  #waiting?: NodeJS.Timeout;

  constructor(flags: AgentFlags) {
    this.#flags = flags;
    this.#grants = grantsOf(flags);
  }

  link(): Promise<Link> {
    if (this.#link) return this.#link;
    const opening = openLink(this.#flags, {
      onEvent: (event) => void opening.then((link) => this.#onEvent(event, link)),
      onToolsChanged: () => this.onToolsChanged(),
    });
    const forget = (): void => {
      this.#link = undefined;
      this.#runId = undefined;
    };
    opening.then((link) => link.lost.then(forget).then(link.close), forget);
    this.#link = opening;
    return opening;
  }

  async close(): Promise<void> {
    const link = await this.#link?.catch(() => undefined);
    // Ending the run first leaves a complete record behind.
    if (this.#runId) await Promise.race([link?.api.stop({ runId: this.#runId }).catch(() => {}), sleep(STOP_MS)]);
    await link?.close();
  }

  /** Calls that arrive together act on one page, so they run in the order that they came. */
  call(tool: string, args: unknown, caller: Caller): Promise<ClientResults['call']> {
    const result = this.#turn.then(async () => {
      const link = await this.link();
      const callId = randomUUID();
      const cancel = (): void => void link.api.cancel({ callId }).catch(() => {});
      caller.signal.addEventListener('abort', cancel);
      this.#caller = caller;
      try {
        if (!this.#runId) {
          await link.api.hello(identityOf(caller.name));
          caller.signal.throwIfAborted();
          this.#runId = (
            await link.api.open({ title: caller.name, callId, ...this.#grants, ...modelOf(this.#flags) })
          ).runId;
        }
        caller.signal.throwIfAborted();
        return await link.api.call({ runId: this.#runId, callId, tool, args });
      } finally {
        caller.signal.removeEventListener('abort', cancel);
        clearInterval(this.#waiting);
      }
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  #onEvent(event: RunEvent, link: Link): void {
    if (event.type === 'entry' && event.entry.type === 'end' && event.runId === this.#runId) this.#runId = undefined;
    if (event.type === 'answered') clearInterval(this.#waiting);
    if (event.type === 'question') this.#awaitAnswer(event, link);
    // A single call's own result says it all; a task or a batch has inner steps to report.
    const line = event.type === 'entry' && event.entry.parent === undefined ? undefined : progressOf(event);
    if (line) this.#caller?.onProgress?.(line);
  }

  #awaitAnswer({ runId, questionId, question }: Extract<RunEvent, { type: 'question' }>, link: Link): void {
    const withdraw = (answer = nobodyCanAnswer(question)): void =>
      void link.api.answer({ runId, questionId, answer }).catch(() => {});
    const caller = this.#caller;
    if (!link.hasWindow || !caller) {
      withdraw();
      return;
    }
    const message = whereToAnswer(question);
    say(message);
    caller.onWaiting(message);
    const { onProgress } = caller;
    onProgress?.(message);
    const text = "Nobody answered in Errand's side panel. Ask the user to open it, then call again.";
    this.#waiting = onProgress
      ? setInterval(() => onProgress(message), REMINDER_MS)
      : setTimeout(() => withdraw({ choice: 'nobody', text }), SILENT_WAIT_MS);
  }
}
