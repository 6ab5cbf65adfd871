import type { Entry, Step } from '../../shared/entries.ts';
import type { Settings } from '../../shared/settings.ts';
import type { Run } from '../runs/run.ts';
import type { Deadline } from './deadline.ts';
import { Permissions } from './permissions.ts';
import type { Secrets } from './secrets.ts';
import type { CallContext, CallOptions, Reach, Tool } from './tool.ts';
import type { ToolExecutionOptions, ToolService } from './tool-service.ts';

/** One call on its way through the door: what its handler may ask for. */
export class Call implements CallContext {
  readonly run: Run;
  readonly signal: AbortSignal;
  readonly seq: number;
  readonly threadId?: string;
  readonly isUnread?: boolean;
  readonly #permissions: Permissions;
  #questions = 0;
  #beforeDispatch?: Pick<Step, 'sent' | 'commit' | 'repeatable'>;

  constructor(
    private readonly tools: ToolService,
    private readonly step: Entry<Step>,
    private readonly options: ToolExecutionOptions,
    private readonly deadline: Deadline,
    private readonly secrets: Secrets,
    settings: Settings,
  ) {
    this.run = options.run;
    this.signal = deadline.signal;
    this.seq = step.seq;
    this.threadId = options.threadId;
    this.isUnread = options.isUnread;
    this.#permissions = new Permissions(this.run, settings, this.ask);
  }

  readonly ask: CallContext['ask'] = (question) => {
    this.#questions++;
    return this.#whilePaused(this.run.ask(this.secrets.redact(question), this.signal));
  };

  readonly mayRead = (site: string): boolean => this.#permissions.mayRead(site);
  readonly requestSites = (sites: string[]): Promise<void> => this.#permissions.requestSites(sites, 'read');
  readonly reveal = (text: string, site: string): string => this.secrets.reveal(text, site);
  readonly conceal = (value: string): void => void this.run.concealed.add(value);

  readonly execute = (tool: string | Tool, args: unknown, own?: CallOptions): Promise<Entry<Step>> =>
    this.tools.execute(tool, args, {
      approved: this.options.approved,
      reviewCommit: own?.approved === false ? undefined : this.options.reviewCommit,
      threadId: this.threadId,
      ...own,
      run: own?.run ?? this.run,
      outer: this,
    });

  readonly dispatch = async (given: Reach): Promise<{ asked: boolean }> => {
    const isMarked =
      this.options.commit &&
      !given.commit &&
      !this.step.commit &&
      !(given.isRepeatable && Object(this.step.args).submit);
    const reach = isMarked ? { ...given, commit: { control: given.action, values: [] } } : given;
    this.step.action = reach.shown;
    const before = this.#questions;
    const isReviewed = reach.commit && (await this.options.reviewCommit?.(reach, this));
    await this.#permissions.permit(reach, Boolean(isReviewed || this.options.approved) && !reach.commit?.isUnreviewed);
    this.signal.throwIfAborted();
    await this.#journalIntent(reach);
    return { asked: this.#questions > before };
  };

  readonly retract = (): void => void Object.assign(this.step, this.#beforeDispatch);

  readonly noteCommit = (): void => {
    Object.assign(this.step, { sent: true, commit: true, repeatable: false });
    this.options.outer?.noteCommit();
  };

  /** The step as it may be shown and stored. */
  redacted(change: Partial<Step>): Entry<Step> {
    const step = { ...this.step, ...change };
    const { args, text, data, trace, action } = step;
    return { ...step, ...this.secrets.redact({ args, text: text.toWellFormed(), data, trace, action }) };
  }

  /** What an inner call sends, the calls around it have sent too. */
  async #journalIntent(reach: Reach): Promise<void> {
    const { step, run } = this;
    if (step.effect === 'read') return;
    const { outer } = this.options;
    const repeatable = !reach.commit && (step.effect !== 'write' || Boolean(reach.isRepeatable));
    if (outer && !repeatable) await outer.#journalIntent({ ...reach, isRepeatable: false });
    this.#beforeDispatch = { sent: step.sent, commit: step.commit, repeatable: step.repeatable };
    const intent = {
      sent: true,
      commit: step.commit || Boolean(reach.commit),
      repeatable: repeatable && (step.repeatable ?? true),
    };
    if (step.sent && step.commit === intent.commit && step.repeatable === intent.repeatable) return;
    const stored = await run.write(this.redacted(intent));
    // A chat can go on without its history, but nothing that a recovery might send again can go unrecorded.
    if (!stored && (intent.commit || (!repeatable && this.threadId))) {
      throw new Error('Not sent, because it could not be recorded first. Free some disk space.');
    }
    this.signal.throwIfAborted();
    Object.assign(step, intent);
  }

  #whilePaused<T>(waiting: Promise<T>): Promise<T> {
    const { outer } = this.options;
    return this.deadline.pausedFor(outer ? outer.#whilePaused(waiting) : waiting);
  }
}
