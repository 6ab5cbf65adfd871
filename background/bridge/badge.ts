import type { RunRegistry } from '../runs/run-registry.ts';
import { listNotices, onNoticesChanged } from '../workflow/triggers/notices.ts';

/** With no panel open, the toolbar button shows that a question waits, or how many runs want a look. */
export function keepBadge(runs: RunRegistry): void {
  let shown: string | undefined;
  async function refresh(): Promise<void> {
    const notices = await listNotices();
    const text = runs.live.some((run) => run.questions.length > 0) ? '?' : String(notices.length || '');
    if (text !== shown) void chrome.action.setBadgeText({ text });
    shown = text;
  }
  void chrome.action.setBadgeBackgroundColor({ color: '#ffd166' });
  void refresh();
  onNoticesChanged(refresh);
  runs.subscribe(({ type }) => (type === 'question' || type === 'answered') && refresh());
}
