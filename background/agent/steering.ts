import type { Transcript } from './transcript.ts';

type Job = (transcript: Transcript) => Promise<unknown>;

/** What the user says or does while a task runs. The loop takes it up before it asks the model again. */
export class Steering {
  /** False once the loop has ended, and would take up nothing more. */
  isOpen = true;
  readonly #jobs: Job[] = [];
  #interruption = new AbortController();
  readonly #begun = Promise.withResolvers<void>();
  #writing: Promise<unknown> = this.#begun.promise;

  /** Aborts while something waits, as what the model is writing or has planned is then out of date. */
  get signal(): AbortSignal {
    return this.#interruption.signal;
  }

  interrupt(job: Job): void {
    this.#jobs.push(job);
    this.#interruption.abort(new DOMException('The user stepped in.', 'AbortError'));
  }

  /** Messages are written at once, so that none is lost, but in order and after the task's own. */
  inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const written = this.#writing.then(write);
    this.#writing = written.catch(() => {});
    return written;
  }

  begin(): void {
    this.#begun.resolve();
  }

  async takeUp(transcript: Transcript): Promise<void> {
    for (let job = this.#jobs.shift(); job; job = this.#jobs.shift()) await job(transcript);
    if (this.signal.aborted) this.#interruption = new AbortController();
  }

  async close(): Promise<void> {
    this.isOpen = false;
    this.begin();
    await this.#writing;
  }
}
