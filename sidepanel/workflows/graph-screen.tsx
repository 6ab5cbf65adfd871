import './workflows.css';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import type { ExecutionHistory } from '../../shared/entries.ts';
import { NodeDetails } from '../chat/node-row.tsx';
import { formatDuration, t } from '../i18n.ts';
import { type ScreenProps, usePanel } from '../state/store.ts';
import { Badge } from '../ui/badge.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Graph, type NodeState } from './graph.tsx';
import { nodeRunsOf } from './node-runs.ts';
import { nodeTitle } from './node-sentence.ts';
import { RunControls, useThread } from './run-controls.tsx';

export default function GraphScreen({ subject: conversationId }: ScreenProps): ReactNode {
  const open = useThread(conversationId);
  const { thread, workflow } = open.stored ?? {};
  // Steps can come faster than frames.
  const entries = useDeferredValue(usePanel((state) => state.entries));
  const cursors = usePanel((state) => state.cursors);
  const { records, threadIds } = useMemo(() => nodeRunsOf(entries, thread?.id ?? ''), [entries, thread?.id]);
  const [pickedId, pick] = useState<string>();
  if (!thread || !workflow) return null;

  const current = Object.entries({ [thread.id]: thread.currentNodeId, ...cursors }).flatMap(
    ([id, nodeId]) => (threadIds.has(id) && nodeId) || [],
  );
  const status = open.runId ? 'RUNNING' : thread.status;

  function stateOf(nodeId: string): NodeState {
    const all = records.get(nodeId) ?? [];
    const last = all.at(-1);
    const note = last && (all.length > 1 ? `×${all.length}` : formatDuration(last.executionTime));
    if (status === 'RUNNING' && current.includes(nodeId)) return { status: 'running', note };
    if (status === 'PAUSED' && nodeId === thread?.currentNodeId) return { status: 'paused', note };
    return { status: !last ? 'waiting' : last.success ? 'done' : 'failed', note };
  }

  const latestId = entries.findLast((entry) => entry.type === 'node')?.nodeId;
  const shownId = pickedId ?? (open.runId ? (current.at(-1) ?? latestId) : undefined) ?? thread.currentNodeId;
  const shown = workflow.nodes.find(({ id }) => id === shownId);
  return (
    <div className="screen graph-screen">
      <div className="actions">
        <span className="spacer" role="status">
          <Badge tone={status === 'COMPLETED' ? 'good' : status === 'FAILED' || status === 'TIMEOUT' ? 'bad' : 'plain'}>
            {t(`thread_${status}`)}
          </Badge>
        </span>
        <RunControls {...open} />
      </div>
      <Graph workflow={workflow} stateOf={stateOf} shownId={shownId} onShow={pick} />
      <Rounds key={shownId} title={shown ? nodeTitle(shown) : shownId} records={records.get(shownId) ?? []} />
    </div>
  );
}

/** A node in a loop has a record for each round. The latest is shown until the user turns back. */
function Rounds({ title, records }: { title: string; records: ExecutionHistory[] }): ReactNode {
  const [picked, pick] = useState<number>();
  const last = records.length - 1;
  const round = picked ?? last;
  const record = records[round];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
    <section className="stack rounds" aria-label={t('stepDetails')} tabIndex={0}>
      <div className="line">
        <h2 className="spacer">{title}</h2>
        {last > 0 && (
          <>
            <IconButton icon={ChevronLeft} label={t('earlierRound')} onPress={() => pick(Math.max(0, round - 1))} />
            <small>{`${round + 1} / ${records.length}`}</small>
            <IconButton icon={ChevronRight} label={t('laterRound')} onPress={() => pick(Math.min(last, round + 1))} />
          </>
        )}
      </div>
      {record ? <NodeDetails record={record} /> : <small>{t('noRecord')}</small>}
    </section>
  );
}
