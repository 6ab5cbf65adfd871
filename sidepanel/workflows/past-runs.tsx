import type { ReactNode } from 'react';
import type { Outcome } from '../../shared/entries.ts';
import type { PanelResults } from '../../shared/panel-api.ts';
import { formatDuration, formatMoment, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { usePanel } from '../state/store.ts';
import { openConversation } from '../state/sync.ts';
import { worker } from '../state/worker.ts';
import { Badge } from '../ui/badge.tsx';
import { ListRow } from '../ui/list-row.tsx';
import { Section } from '../ui/section.tsx';

/** Cancelling a paused run adds nothing to its conversation, so only its thread can tell. */
async function describeRun(conversationId: string): Promise<PanelResults['describeConversation']> {
  const run = await worker.describeConversation({ conversationId });
  if (run?.ending?.status !== 'paused' && run?.ending?.status !== 'needs_user') return run;
  const isCancelled = (await worker.readThread({ conversationId }))?.thread.status === 'CANCELLED';
  return isCancelled ? { ...run, ending: { ...run.ending, status: 'stopped' } } : run;
}

export function PastRuns({ ids }: { ids: string[] }): ReactNode {
  const running = usePanel(({ runs }) => runs.length);
  const [found = []] = useLoaded(() => Promise.all(ids.map(describeRun)), [ids, running]);
  // A run that was deleted from the history is gone here too.
  const runs = found.flatMap((run) => run ?? []);
  if (runs.length === 0) return null;
  return (
    <Section title={t('pastRuns')}>
      <div>
        {runs.map(({ id, createdAt, kind, ending }) => (
          <ListRow
            key={id}
            title={formatMoment(createdAt)}
            note={kind === 'batch' ? t('runRows') : undefined}
            onOpen={() => openConversation(id)}
          >
            {ending && <small>{formatDuration(ending.ms)}</small>}
            <Status status={ending?.status ?? 'running'} />
          </ListRow>
        ))}
      </div>
    </Section>
  );
}

function Status({ status }: { status: Outcome['status'] | 'running' }): ReactNode {
  if (status === 'done' || status === 'failed')
    return <Badge tone={status === 'done' ? 'good' : 'bad'}>{t(`step_${status}`)}</Badge>;
  return <Badge>{t(status === 'running' ? status : `end_${status}`)}</Badge>;
}
