// Apart from the schemas that use them, so that the command can check its flags without loading those.
export const MAX_BATCH_ROWS = 50_000;
export const MAX_PARALLEL = 8;
export const MAX_STEP_LIMIT = 10_000;
export const MAX_MENTIONS = 10;
/** A longer timer fires at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;
