/** An expected reason not to act, worded for the model: the cause, and the next step. */
export class Refusal extends Error {}
