import './history.css';
import { History, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { VList } from 'virtua';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { report, state } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Empty } from '../ui/empty.tsx';
import { Field } from '../ui/field.tsx';
import { ConversationRow } from './conversation-row.tsx';
import { periodsAt } from './periods.ts';

/** The last search, and the conversation that was open after it. Coming back from a result shows the other results. */
let left: { query: string; conversationId?: string } = { query: '' };

export default function HistoryScreen(): ReactNode {
  const [query, setQuery] = useState(
    state.conversationId && state.conversationId === left.conversationId ? left.query : '',
  );
  useEffect(
    () => () => {
      left = { query, conversationId: state.conversationId };
    },
    [query],
  );
  const [conversations, setConversations] = useLoaded(() => worker.listConversations(), []);
  const isSearching = query.trim() !== '';
  const [hits] = useLoaded(
    async () => (conversations && isSearching ? worker.searchConversations({ query }) : undefined),
    [conversations, query],
  );
  const rows = useMemo(() => {
    const excerpts = hits && new Map(hits.map(({ id, excerpt }) => [id, excerpt]));
    const periodOf = periodsAt(new Date());
    return (conversations ?? [])
      .filter(({ id }) => excerpts?.has(id) ?? true)
      .sort((a, b) => Number(b.isPinned ?? false) - Number(a.isPinned ?? false))
      .map((conversation) => ({
        conversation,
        period: periodOf(conversation),
        excerpt: excerpts?.get(conversation.id),
      }));
  }, [conversations, hits]);
  const refresh = (): Promise<void> => worker.listConversations().then(setConversations, report);

  if (!conversations) return <div className="spacer" />;
  if (conversations.length === 0) return <Empty icon={History} text={t('historyEmpty')} />;
  return (
    <>
      <div className="history-search">
        <Field
          type="search"
          aria-label={t('searchHistory')}
          placeholder={t('searchHistory')}
          maxLength={1000}
          value={query}
          onChange={setQuery}
        />
      </div>
      {rows.length === 0 ? (
        <Empty icon={SearchX} text={t('historyNoMatch')} />
      ) : (
        <VList className="history" data={rows}>
          {({ period, ...row }, at) => (
            <div key={row.conversation.id}>
              {period !== rows[at - 1]?.period && <h2>{t(period)}</h2>}
              <ConversationRow {...row} onChange={refresh} />
            </div>
          )}
        </VList>
      )}
    </>
  );
}
