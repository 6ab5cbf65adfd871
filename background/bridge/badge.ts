import type { RunRegistry } from '../runs/run-registry.ts';

/** A question can come while no panel is open, so the toolbar button shows that one waits. */
export function badgeQuestions(runs: RunRegistry): void {
  let shown: string | undefined;
  function refresh(): void {
    const text = runs.live.some((run) => run.questions.length > 0) ? '?' : '';
    if (text !== shown) void chrome.action.setBadgeText({ text });
    shown = text;
  }
  void chrome.action.setBadgeBackgroundColor({ color: '#ffd166' });
  refresh();
  runs.subscribe(refresh);
}
