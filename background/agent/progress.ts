import type { Step } from '../../shared/entries.ts';

const WARN_AT = 2;
const PAUSE_AT = 4;

/**
 * Notices a run that goes in circles. A step is news if that call has not led to that page state before, and any news
 * clears the count: paging through results, or going back to a list after each item, is progress.
 */
export class Progress {
  readonly #seen = new Set<string>();
  readonly #repeatsSinceNews = new Map<string, number>();

  judge(steps: readonly Step[]): 'moving' | 'repeating' | 'stuck' {
    for (const { tool, args, status, fingerprint, text } of steps) {
      if (status === 'skipped') continue;
      // The same link has a new uid each time its page is loaded.
      const key = JSON.stringify([tool, args, fingerprint ?? text], (name, value) =>
        name.endsWith('uid') ? 0 : value,
      );
      if (this.#seen.has(key)) this.#repeatsSinceNews.set(key, (this.#repeatsSinceNews.get(key) ?? 0) + 1);
      else this.#repeatsSinceNews.clear();
      this.#seen.add(key);
    }
    const most = Math.max(0, ...this.#repeatsSinceNews.values());
    if (most >= PAUSE_AT) return 'stuck';
    return most >= WARN_AT ? 'repeating' : 'moving';
  }
}
