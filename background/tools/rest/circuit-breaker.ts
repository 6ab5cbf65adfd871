import type { RestTool } from '../../../shared/tools-file.ts';

/** After so many failures in a row, calls are refused for a while. Then a few trial calls must all succeed. */
export class CircuitBreaker {
  #failures = 0;
  #openUntil?: number;
  #trials = { begun: 0, passed: 0 };
  readonly #options: Required<NonNullable<RestTool['circuitBreaker']>>;

  constructor(options: RestTool['circuitBreaker']) {
    this.#options = {
      enabled: options !== undefined,
      failureThreshold: 5,
      resetTimeoutMs: 30_000,
      halfOpenRequests: 1,
      ...options,
    };
  }

  /** Throws unless a call may be made now. */
  check(): void {
    if (this.#openUntil === undefined) return;
    const waitMs = this.#openUntil - Date.now();
    if (waitMs > 0 || this.#trials.begun >= this.#options.halfOpenRequests) {
      throw new Error(
        `Not sent: the circuit is open after repeated failures. Try again in ${Math.max(1, Math.ceil(waitMs / 1000))} s.`,
      );
    }
  }

  /** Counts a call that is about to be sent. Returns the function that takes whether the server was well. */
  begin(): (isWell: boolean) => void {
    this.check();
    const isTrial = this.#openUntil !== undefined;
    if (isTrial) this.#trials.begun++;
    const { enabled, failureThreshold, resetTimeoutMs, halfOpenRequests } = this.#options;
    return (isWell) => {
      this.#failures = isWell ? 0 : this.#failures + 1;
      if (isWell && isTrial && ++this.#trials.passed >= halfOpenRequests) this.#openUntil = undefined;
      if (isWell || !enabled || !(isTrial || this.#failures >= failureThreshold)) return;
      this.#openUntil = Date.now() + resetTimeoutMs;
      this.#trials = { begun: 0, passed: 0 };
    };
  }
}
