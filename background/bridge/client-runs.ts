import { DeniedError, NotFoundError } from '../../shared/errors.ts';
import type { RunEvent } from '../../shared/events.ts';
import type { Answer } from '../../shared/questions.ts';
import type { Run } from '../runs/run.ts';
import type { RunRegistry, RunStart } from '../runs/run-registry.ts';
import { clientIdOf, type Pairings } from './pairings.ts';

/** The runs of one connection. With `pairings`, it is to the user's everyday browser, where only the panel grants. */
export class ClientRuns {
  identity?: { name: string; token: string };
  readonly #own = new Map<string, Run>();

  constructor(
    private readonly runs: RunRegistry,
    /** Gives a new run what the client has brought. */
    private readonly equip: (run: Run) => void,
    private readonly pairings?: Pairings,
  ) {}

  /** The run that the client drives call by call. Tools that were made in it are listed too. */
  get session(): Run | undefined {
    return [...this.#own.values()].findLast(({ record }) => record.kind === 'client');
  }

  owns(runId: string): boolean {
    return this.#own.has(runId);
  }

  /** Each event wakes the browser, the host and the command, so a client gets only what it can show. */
  concerns(event: RunEvent): boolean {
    const run = this.#own.get(event.runId);
    if (!run || event.type === 'thread' || event.type === 'delta') return false;
    if (event.type === 'activity') return event.activity.kind === 'retrying';
    if (event.type !== 'entry') return true;
    // The reply to a call carries its step, which can be large.
    const isReply = run === this.session && event.entry.type === 'step' && event.entry.parent === undefined;
    return !isReply && run.record.kind !== 'batch';
  }

  get(runId: string): Run {
    const run = this.#own.get(runId);
    if (!run || run.signal.aborted) throw new NotFoundError('That run has ended.');
    return run;
  }

  /** The run stops when `signal` aborts. The caller gives it its work. */
  async start(start: RunStart, signal: AbortSignal): Promise<Run> {
    if (!this.pairings) return this.#begin(start, signal);
    const clientId = await this.#paired(this.pairings, signal);
    const run = await this.#begin({ ...start, grants: {} }, signal);
    await this.pairings.equip(clientId, run);
    return run;
  }

  /** A program in the everyday browser can withdraw a question or reply in words, and can never approve. */
  answer(runId: string, questionId: string, answer: Answer): void {
    const { questions = [] } = this.runs.live.find((run) => run.runId === runId) ?? {};
    const asked = questions.find((pending) => pending.questionId === questionId);
    if (!asked) return;
    if (this.pairings && answer.choice !== 'nobody' && asked.question.kind !== 'text') {
      throw new DeniedError("Only the user can answer this, in Errand's side panel.");
    }
    this.get(runId).answer(questionId, answer);
  }

  async #begin(start: RunStart, signal: AbortSignal): Promise<Run> {
    const run = await this.runs.start({ ...start, client: this.identity?.name ?? start.title });
    this.#own.set(run.id, run);
    this.equip(run);
    void run.ended.then(() => this.#own.delete(run.id));
    if (signal.aborted) run.stop();
    signal.addEventListener('abort', () => run.stop(), { signal: run.signal });
    return run;
  }

  /** Pairing is a short run of its own, so that its card, its Stop and its record are like any other's. */
  async #paired(pairings: Pairings, signal: AbortSignal): Promise<string> {
    if (!this.identity) throw new DeniedError('Say hello first: this browser serves only paired programs.');
    const { name, token } = this.identity;
    const clientId = await clientIdOf(name, token);
    if (await pairings.isPaired(clientId)) return clientId;
    const run = await this.#begin({ kind: 'client', title: `Pair ${name}` }, signal);
    const pairing = pairings.pair(clientId, name, run);
    await run.perform(() => pairing.then(() => ({ status: 'done', text: '' })));
    await pairing;
    return clientId;
  }
}
