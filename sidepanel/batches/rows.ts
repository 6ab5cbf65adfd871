import { useEffect, useState } from 'react';
import type { Batch, BatchRow } from '../../shared/batches.ts';
import { report } from '../state/store.ts';
import { onRunEvent } from '../state/sync.ts';
import { worker } from '../state/worker.ts';

const REDRAW_MS = 100;

export interface OpenBatch {
  batch: Batch;
  rows: BatchRow[];
}

function withChanges({ batch, rows }: OpenBatch, changed: BatchRow[]): OpenBatch {
  const next = [...rows];
  for (const row of changed) next[row.index] = row;
  return { batch, rows: next };
}

/** A batch, read when `stage` changes and kept up by its events. The function shows rows that the panel changed. */
export function useBatch(
  conversationId: string,
  stage: unknown,
): [OpenBatch | undefined, (changed: BatchRow[]) => void] {
  const [open, setOpen] = useState<OpenBatch>();
  const show = (changed: BatchRow[]): void => setOpen((shown) => shown && withChanges(shown, changed));

  useEffect(() => {
    const arrived: BatchRow[] = [];
    let status: 'reading' | 'read' | 'missing' | 'left' = 'reading';

    async function read(): Promise<void> {
      status = 'reading';
      const stored = await worker.readBatch({ conversationId });
      if (status !== 'reading') return;
      status = stored ? 'read' : 'missing';
      if (stored) setOpen(withChanges(stored, arrived.splice(0)));
    }

    // Rows can finish faster than thousands of them can be counted, so their changes are shown together.
    const timer = setInterval(() => {
      if (arrived.length === 0) return;
      if (status === 'missing') read().catch(report);
      if (status === 'read') show(arrived.splice(0));
    }, REDRAW_MS);
    const stopListening = onRunEvent((event) => {
      if (event.type === 'row' && event.conversationId === conversationId) arrived.push(event.row);
    });
    read().catch(report);
    return () => {
      status = 'left';
      clearInterval(timer);
      stopListening();
    };
  }, [conversationId, stage]);

  return [open, show];
}
