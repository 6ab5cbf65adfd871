import { abortable } from '../../shared/abort.ts';
import type { Entry, EntryBody, FileRef, Outcome, Usage } from '../../shared/entries.ts';
import { kindOf, messageOf, NeedsUserError, nameOf, ValidationError } from '../../shared/errors.ts';
import type { RunEvent, RunEventBody } from '../../shared/events.ts';
import { type Answer, CHOICES, type Choice, describeQuestion, type Question } from '../../shared/questions.ts';
import { isRealKey, type ModelChoice, type Secret } from '../../shared/settings.ts';
import { saveFile } from '../storage/files.ts';
import { addHandoverPeriod } from '../storage/handovers.ts';
import { writeEntry } from '../storage/journal.ts';
import { type Grants, type RunRecord, saveRunRecord, type Tabs } from '../storage/run-records.ts';
import { type Budget, CLIENT_BUDGET } from './budget.ts';
import { haltIfDying } from './dying-worker.ts';

export type Reply<Asked extends Question> = { choice: Choice<Asked['kind']>; text?: string };

/** One chat task, workflow or client's connection: its signal, tabs, grants, budget and events. */
export class Run {
  readonly id: string;
  readonly conversationId: string;
  /** Call `save` after changing these two. */
  readonly grants: Grants;
  readonly tabs: Tabs;
  budget: Budget = CLIENT_BUDGET;
  /** The model that this run uses in place of the user's chosen one. */
  modelChoice: ModelChoice = {};
  readonly usage: Usage;
  /** Secrets that last for this run only, and other values to keep out of its record. */
  readonly secrets: Secret[] = [];
  readonly concealed = new Set<string>();

  readonly #controller = new AbortController();
  /** Aborts on Stop, and when the run ends in any other way. Clean-up hangs on it. */
  readonly signal = this.#controller.signal;
  readonly #questions = new Map<string, { question: Question; settle(answer: Answer): void }>();
  readonly #ending = Promise.withResolvers<Outcome>();
  /** Resolves once the run's last entry is written. */
  readonly ended = this.#ending.promise;
  #hasEnded = false;

  constructor(
    readonly record: RunRecord,
    private seq: number,
    private readonly publish: (event: RunEvent) => void,
  ) {
    ({ id: this.id, conversationId: this.conversationId, grants: this.grants, tabs: this.tabs } = record);
    record.usage ??= { inputTokens: 0, cachedTokens: 0, outputTokens: 0 };
    this.usage = record.usage;
  }

  /** Late events of a run that has ended are dropped, so they cannot touch the next one. */
  emit(event: RunEventBody): void {
    if (!this.#hasEnded) this.publish({ ...event, runId: this.id, conversationId: this.conversationId });
  }

  get nextSeq(): number {
    return this.seq;
  }

  /** Gives the body its place in the conversation, without writing it. */
  place<Body extends EntryBody>(body: Body, parent?: number): Entry<Body> {
    return { ...body, parent, conversationId: this.conversationId, seq: this.seq++, runId: this.id, at: Date.now() };
  }

  /** Resolves to whether the entry was stored. */
  async write(entry: Entry): Promise<boolean> {
    const stored = await this.store(writeEntry(entry));
    this.emit({ type: 'entry', entry });
    return stored;
  }

  async append<Body extends EntryBody>(body: Body, parent?: number): Promise<Entry<Body>> {
    const entry = this.place(body, parent);
    await this.write(entry);
    return entry;
  }

  async attach(name: string, blob: Blob): Promise<FileRef | undefined> {
    const saving = saveFile(this.conversationId, name, blob);
    return (await this.store(saving)) ? saving : undefined;
  }

  useModel(choice: ModelChoice): void {
    this.modelChoice = choice;
    if (choice.apiKey && isRealKey(choice.apiKey)) this.concealed.add(choice.apiKey);
  }

  count({ inputTokens, cachedTokens, outputTokens, cost, unpriced }: Usage): void {
    if (cost !== undefined) this.usage.cost = (this.usage.cost ?? 0) + cost;
    if (unpriced) {
      const { requests = 0, cacheWriteTokens = 0 } = this.usage.unpriced ?? {};
      this.usage.unpriced = {
        ...unpriced,
        requests: requests + unpriced.requests,
        cacheWriteTokens: cacheWriteTokens + unpriced.cacheWriteTokens,
      };
    }
    this.usage.inputTokens += inputTokens;
    this.usage.cachedTokens += cachedTokens;
    this.usage.outputTokens += outputTokens;
    void this.save();
  }

  async save(): Promise<void> {
    if (!this.#hasEnded) await this.store(saveRunRecord(this.record));
  }

  /** A full disk warns the user and does not end their task. */
  async store(writing: Promise<unknown>): Promise<boolean> {
    try {
      await writing;
      return true;
    } catch (error) {
      this.emit({ type: 'warning', text: `History could not be saved (${messageOf(error)}). Free some disk space.` });
      return false;
    }
  }

  async ask<Asked extends Question>(question: Asked, signal = this.signal): Promise<Reply<Asked>> {
    signal.throwIfAborted();
    const questionId = crypto.randomUUID();
    const answered = new Promise<Answer>((settle) => this.#questions.set(questionId, { question, settle }));
    if (question.kind === 'handover') await this.#saveHandover();
    this.emit({ type: 'question', questionId, question });
    try {
      const answer = await abortable(answered, signal);
      if (answer.choice !== 'nobody') return answer as Reply<Asked>;
      throw new NeedsUserError(`A person must answer this: ${describeQuestion(question)} ${answer.text ?? ''}`.trim());
    } finally {
      this.#questions.delete(questionId);
      this.emit({ type: 'answered', questionId });
      if (question.kind === 'handover') await this.#saveHandover();
    }
  }

  async #saveHandover(): Promise<void> {
    const from = this.record.handedOverAt ?? Date.now();
    this.record.isHandedOver = this.isHandedOver;
    this.record.handedOverAt = this.isHandedOver ? from : undefined;
    if (!this.isHandedOver) await addHandoverPeriod({ from, to: Date.now() + 1 });
    await this.save();
  }

  /** The user is at the page, and what they enter there is not the run's to see. */
  get isHandedOver(): boolean {
    return this.#questions.values().some(({ question }) => question.kind === 'handover');
  }

  /** An answer to a question that is already settled, from a second panel for one, is ignored. */
  answer(questionId: string, answer: Answer): void {
    const pending = this.#questions.get(questionId);
    if (!pending) return;
    const choices: readonly string[] = [...CHOICES[pending.question.kind], 'nobody'];
    if (!choices.includes(answer.choice)) throw new ValidationError(`Answer with one of: ${choices.join(', ')}.`);
    pending.settle(answer);
  }

  stop(reason = 'Stopped.'): void {
    this.abort(reason);
  }

  protected abort(reason: string): void {
    this.#controller.abort(new DOMException(reason, 'AbortError'));
  }

  /** Does the run's work, and ends the run however that goes. The work must heed `signal`. */
  async perform(work: () => Promise<Outcome>): Promise<Outcome> {
    const outcome = await work().catch(async (error: unknown): Promise<Outcome> => {
      if (this.signal.aborted) return { status: 'stopped', text: messageOf(this.signal.reason) };
      await haltIfDying();
      const fault = { text: messageOf(error), kind: kindOf(error) };
      if (fault.kind === 'declined') return { status: 'stopped', ...fault };
      return { status: nameOf(error) === 'NeedsUserError' ? 'needs_user' : 'failed', ...fault };
    });
    this.abort('The run has ended.');
    this.record.state = 'ended';
    await this.save();
    const { startedAt, earlierMs = 0 } = this.record;
    await this.append({ type: 'end', ...outcome, usage: this.usage, ms: earlierMs + Date.now() - startedAt });
    this.#hasEnded = true;
    this.#ending.resolve(outcome);
    return outcome;
  }
}
