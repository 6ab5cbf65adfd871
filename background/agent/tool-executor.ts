import type { ToolCall } from '../../shared/entries.ts';
import { NeedsUserError } from '../../shared/errors.ts';
import type { Scope } from '../tools/tool.ts';
import type { ToolExecutionResult, ToolService } from '../tools/tool-service.ts';
import type { Steering } from './steering.ts';
import type { Transcript } from './transcript.ts';

/** Runs the calls of one reply, native or written as blocks, and answers every one of them. */
export class ToolExecutor {
  constructor(
    private readonly scope: Scope,
    private readonly transcript: Transcript,
    private readonly tools: ToolService,
    private readonly steering: Steering,
  ) {}

  /** In order, until one fails, the user steps in or the page is replaced. Looking at the new page is still allowed. */
  async executeIfPresent(calls: ToolCall[]): Promise<ToolExecutionResult[] | undefined> {
    if (calls.length === 0) return undefined;
    const steps: ToolExecutionResult[] = [];
    for (const { id: callId, tool, args } of calls) {
      const failed = steps.find(({ status }) => status !== 'done');
      const moved = steps.find(({ navigated }) => navigated);
      const effect = this.tools.find(tool, this.scope.run)?.effect ?? 'read';
      const obstacle =
        (this.steering.signal.aborted && 'the user stepped in') ||
        (failed && 'an earlier call did not succeed') ||
        (moved && (effect !== 'read' || 'uid' in args) && `${moved.tool} led to another page`);
      if (obstacle) {
        const text = `Not run, because ${obstacle}.`;
        const skipped = { status: 'skipped', sent: false, commit: false, text, ms: 0 } as const;
        steps.push(await this.transcript.append({ type: 'step', tool, args, effect, callId, ...skipped }));
      } else {
        // A look or a wait can be cut short without harm. A handover ends only when the user says so.
        const signal = effect === 'read' && tool !== 'ask_user' ? this.steering.signal : undefined;
        // No approval of a workflow covers what a model chooses.
        const step = await this.scope.execute(tool, args, { callId, approved: false, signal });
        this.transcript.entries.push(step);
        steps.push(step);
      }
      this.scope.signal.throwIfAborted();
    }
    const unanswered = steps.find(({ error }) => error === 'NeedsUserError');
    if (unanswered) throw new NeedsUserError(unanswered.text);
    return steps;
  }
}
