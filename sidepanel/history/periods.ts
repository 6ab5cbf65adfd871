import type { Conversation } from '../../shared/entries.ts';
import type { MessageKey } from '../i18n.ts';

const PERIODS = [
  ['today', 0],
  ['yesterday', 1],
  ['pastWeek', 7],
  ['pastMonth', 30],
] as const;

/** Gives a conversation's heading in History. Days begin at the user's own midnight. */
export function periodsAt(now: Date): (conversation: Pick<Conversation, 'isPinned' | 'updatedAt'>) => MessageKey {
  const starts = PERIODS.map(([key, days]) => ({
    key,
    at: new Date(now.getFullYear(), now.getMonth(), now.getDate() - days).getTime(),
  }));
  return ({ isPinned, updatedAt }) =>
    isPinned ? 'pinned' : (starts.find(({ at }) => updatedAt >= at)?.key ?? 'earlier');
}
