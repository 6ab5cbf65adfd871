import { TimeoutError } from '../../shared/errors.ts';

/** A call's time limit. It stands still while the call waits for a person. */
export class Deadline implements Disposable {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #abort = (): void => this.#controller.abort(this.parents.find((parent) => parent.aborted)?.reason);
  #timer?: ReturnType<typeof setTimeout>;
  #remainingMs: number;
  #resumedAt = 0;
  #pauses = 0;

  constructor(
    private readonly ms: number,
    private readonly parents: AbortSignal[],
  ) {
    this.#remainingMs = ms;
    for (const parent of parents) parent.addEventListener('abort', this.#abort);
    if (parents.some((parent) => parent.aborted)) this.#abort();
    this.#resume();
  }

  async pausedFor<T>(waiting: Promise<T>): Promise<T> {
    if (this.#pauses++ === 0) {
      clearTimeout(this.#timer);
      this.#remainingMs -= performance.now() - this.#resumedAt;
    }
    try {
      return await waiting;
    } finally {
      if (--this.#pauses === 0) this.#resume();
    }
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    for (const parent of this.parents) parent.removeEventListener('abort', this.#abort);
  }

  #resume(): void {
    if (this.signal.aborted || this.ms === Infinity) return;
    this.#resumedAt = performance.now();
    this.#timer = setTimeout(
      () => this.#controller.abort(new TimeoutError(`Tool execution timeout after ${this.ms / 1000} seconds`)),
      this.#remainingMs,
    );
  }
}
