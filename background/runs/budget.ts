/** How much a run's reader can take in. Tools size their results by it. */
export interface Budget {
  /** The default observation of a page, and what an action reports. */
  observationTokens: number;
  /** One part of something long that is read in parts. */
  pageTokens: number;
  /** Any one result. */
  resultTokens: number;
  vision: boolean;
}

export function budgetFor(contextTokens: number, vision: boolean): Budget {
  const share = (fraction: number, most: number): number => Math.min(Math.floor(contextTokens * fraction), most);
  return {
    observationTokens: share(1 / 8, 2000),
    pageTokens: share(1 / 6, 8000),
    resultTokens: share(1 / 5, 20_000),
    vision,
  };
}

/** An outside client manages its own context, so it gets all that it asks for. */
export const CLIENT_BUDGET: Budget = { ...budgetFor(Infinity, true), resultTokens: Infinity };
