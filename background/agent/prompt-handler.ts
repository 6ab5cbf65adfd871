import type { ChatOptions } from '../../shared/chat-options.ts';
import type { Outcome } from '../../shared/entries.ts';
import { ModelError } from '../models/model-error.ts';
import type { ModelSession } from '../models/model-session.ts';
import type { Reply } from '../models/read-stream.ts';
import type { Scope } from '../tools/tool.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { Draft } from './draft.ts';
import { endsOnPromise, outcomeOf } from './endings.ts';
import { type Interpretation, interpretReply } from './interpret-reply.ts';
import { Progress } from './progress.ts';
import { PromptBuilder } from './prompt-builder.ts';
import type { Steering } from './steering.ts';
import { ToolExecutor } from './tool-executor.ts';
import type { Transcript } from './transcript.ts';

const MAX_BAD_REPLIES = 3;
const MAX_OVERFLOWS = 3;

const EXAMPLE_NOTE =
  'A call block with text after it is an example, so it did not run. To run a call, end your reply with it.';
const NUDGE =
  'That reply made no call and gave no answer. Calls inside reasoning do not run. Make the call, or answer.';
const LOOP_WARNING = 'You are repeating yourself, and the page is not changing. Try another way, or tell the user.';

/** The loop: ask the model, run its calls, give it the results, until it answers or must stop. */
export class PromptHandler {
  readonly #builder: PromptBuilder;
  readonly #executor: ToolExecutor;
  readonly #progress = new Progress();
  #badReplies = 0;
  #wasNudged = false;
  #wasToldOfExamples = false;

  constructor(
    private readonly scope: Scope,
    private readonly transcript: Transcript,
    private readonly session: ModelSession,
    tools: ToolService,
    private readonly options: ChatOptions,
    private readonly steering: Steering,
  ) {
    this.#builder = new PromptBuilder(scope, transcript, session, tools, options);
    this.#executor = new ToolExecutor(scope, transcript, tools, steering);
  }

  /** Every reply counts against `maxLoops`, the useless ones too. */
  async handle(maxLoops: number): Promise<Outcome> {
    const look = !this.scope.run.record.isHandedOver && (await this.#builder.getActiveTabContent());
    if (look) this.transcript.entries.push(look);
    let loopCount = this.transcript.entries.filter(
      ({ type, runId }) => type === 'assistant' && runId === this.scope.run.id,
    ).length;
    let outcome: Outcome | undefined;
    let keepLooping = true;
    while (keepLooping && loopCount < maxLoops) {
      await this.steering.takeUp(this.transcript);
      const reply = await this.#nextReply(loopCount + 1).catch((error: unknown) => {
        if (this.scope.signal.aborted || !this.steering.signal.aborted) throw error;
      });
      if (!reply) continue;
      loopCount++;
      const ending = await this.#actOn(reply);
      outcome = this.steering.signal.aborted ? undefined : ending;
      keepLooping = outcome === undefined;
    }
    this.steering.isOpen = false;
    return (
      outcome ?? {
        status: 'step_limit',
        kind: 'stepLimit',
        text: `Reached the limit of ${maxLoops} ${maxLoops === 1 ? 'step' : 'steps'} before the task was done.`,
      }
    );
  }

  async #nextReply(loop: number): Promise<Interpretation & { hasImages: boolean }> {
    const { transcript } = this;
    const { run } = this.scope;
    const reply = await this.#send(loop);
    this.#builder.calibrate(reply.usage.inputTokens);
    run.count(reply.usage);
    const toolNames = new Set(this.#builder.offeredTools.map(({ name }) => name));
    const read = interpretReply(reply, toolNames, transcript.entries);
    const { text, reasoning, calls, fields } = read;
    const providerFields = { model: this.session.key, fields };
    await transcript.appendAiMessage({ text, reasoning, calls, providerFields }, reply.images);
    return { ...read, hasImages: reply.images.length > 0 };
  }

  /** Sends the conversation, in a shorter or a fresh form if the server refuses it as it is. */
  async #send(loop: number): Promise<Reply> {
    using draft = new Draft(this.scope.run, loop);
    const signal = AbortSignal.any([this.scope.signal, this.steering.signal]);
    for (let refusals = 0; ; refusals++) {
      try {
        return await this.session.send(
          () => {
            signal.throwIfAborted();
            draft.restart();
            return this.#builder.build();
          },
          {
            signal,
            onPart: (parts) => draft.update(parts),
            onUpdate: (activity) => this.scope.run.emit({ type: 'activity', activity }),
          },
        );
      } catch (error) {
        const cause = error instanceof ModelError ? error.cause : undefined;
        if (cause === 'overflow' && refusals < MAX_OVERFLOWS && this.#builder.shrink()) continue;
        if (cause !== 'signature' || refusals > 0) throw error;
        this.#builder.startAfresh();
      }
    }
  }

  /** Returns how the run ends, or nothing if it goes on. */
  async #actOn(reply: Interpretation & { hasImages: boolean }): Promise<Outcome | undefined> {
    const { text, calls, problem } = reply;
    const explainExample = reply.hasExample && !this.#wasToldOfExamples && !problem;
    this.#wasToldOfExamples ||= explainExample;
    this.#badReplies = problem ? this.#badReplies + 1 : 0;
    if (problem) {
      if (this.#badReplies <= MAX_BAD_REPLIES) return this.#tell(problem);
      return {
        status: 'failed',
        kind: 'cannotAct',
        text: `The model keeps sending replies that cannot be used; try another. It was last told: ${problem}`,
      };
    }
    const steps = await this.#executor.executeIfPresent(calls);
    if (steps) {
      this.#wasNudged = false;
      const progress = this.#progress.judge(steps);
      if (progress === 'stuck')
        return {
          status: 'unfinished',
          kind: 'stuck',
          text: 'Paused, because the same steps kept repeating with no effect.',
        };
      if (explainExample) await this.#tell(EXAMPLE_NOTE);
      return progress === 'repeating' ? this.#tell(LOOP_WARNING) : undefined;
    }
    if (explainExample) return this.#tell(EXAMPLE_NOTE);
    const isAnswer = text ? !(this.options.enableBrowserControl && endsOnPromise(text)) : reply.hasImages;
    if (isAnswer) return outcomeOf(text, this.transcript.entries, this.scope.run.id);
    if (this.#wasNudged)
      return { status: 'unfinished', kind: 'cannotAct', text: 'The model stopped without acting or answering.' };
    this.#wasNudged = true;
    return this.#tell(NUDGE);
  }

  async #tell(text: string): Promise<undefined> {
    await this.transcript.append({ type: 'note', text });
  }
}
