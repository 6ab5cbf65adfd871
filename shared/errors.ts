export class ValidationError extends Error {
  override name = 'ValidationError';
}

export class NotFoundError extends Error {
  override name = 'NotFoundError';
}

export class TimeoutError extends Error {
  override name = 'TimeoutError';
}

export class ExecutionError extends Error {
  override name = 'ExecutionError';
}

export class ToolExecutionError extends ExecutionError {
  override name = 'ToolExecutionError';
}

/** The user, or a rule that they set, said no. */
export class DeniedError extends Error {
  override name = 'DeniedError';
}

/** Only a person can settle this, and none can be asked. */
export class NeedsUserError extends Error {
  override name = 'NeedsUserError';
}

/** A write was sent and its answer was lost, so nobody knows whether it happened. */
export class UnknownOutcomeError extends Error {
  override name = 'UnknownOutcomeError';
}

/** The common causes of a run's falling short. The panel has its own words for each, and a button to the fix. */
export type FaultKind =
  | ('noModel' | 'key' | 'credit' | 'noSuchModel' | 'address' | 'unreachable' | 'rateLimit' | 'server' | 'overflow')
  | ('cannotAct' | 'stepLimit' | 'stuck' | 'lastFailed' | 'refused' | 'declined' | 'restarted')
  | ('pageFailed' | 'sentThenFailed');

export function withKind(kind: FaultKind, error: Error): Error {
  return Object.assign(error, { kind });
}

export function kindOf(error: unknown): FaultKind | undefined {
  return Object(error).kind;
}

/** The common reasons that a page gives for not taking an action. The panel has a word or two for each. */
export type Obstacle = 'covered' | 'disabled' | 'hidden' | 'changed' | 'value';

/** An expected reason not to act, worded for the model: the cause, and the next step. */
export class RefusedError extends Error {
  override name = 'RefusedError';
  readonly obstacle?: Obstacle;

  constructor(message: string, obstacle?: Obstacle) {
    super(message);
    this.obstacle = obstacle;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function nameOf(error: unknown): string {
  return error instanceof Error ? error.name : 'Error';
}
