import { Pause, Play, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import type { WorkflowResults } from '../../shared/workflow-api.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { openRun, report, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';

interface OpenThread {
  stored?: WorkflowResults['readThread'];
  runId?: string;
  cancel(): Promise<void>;
}

/** The open conversation's thread, read again when it starts and when it stops. */
export function useThread(conversationId: string): OpenThread {
  const runId = usePanel((state) => openRun(state)?.runId);
  const hasBegun = usePanel(({ entries }) => entries.length > 0);
  // The two change together, so that no control comes and goes between them.
  const read = async (): Promise<Omit<OpenThread, 'cancel'>> => ({
    stored: await worker.readThread({ conversationId }),
    runId,
  });
  const [open, setOpen] = useLoaded(read, [conversationId, runId, hasBegun]);
  async function cancel(): Promise<void> {
    await (runId ? worker.stop({ runId }) : worker.cancelWorkflow({ conversationId }).then(read).then(setOpen));
  }
  return { ...open, cancel };
}

/** One button for both, so that the keyboard stays on it. A pause waits for the step or the row in flight. */
export function PauseButton({ conversationId, runId }: { conversationId: string; runId?: string }): ReactNode {
  const [pausingId, setPausingId] = useState<string>();
  const isPausing = runId !== undefined && runId === pausingId;
  function toggle(): void {
    if (isPausing) return;
    setPausingId(runId);
    worker[runId ? 'pauseWorkflow' : 'resume']({ conversationId }).catch((error: unknown) => {
      setPausingId(undefined);
      report(error);
    });
  }
  return (
    <Button className={runId ? 'button' : 'button primary'} aria-disabled={isPausing} onPress={toggle}>
      {runId ? <Pause /> : <Play />}
      {t(isPausing ? 'pausing' : runId ? 'pause' : 'resume')}
    </Button>
  );
}

export function RunControls({ stored, runId, cancel }: OpenThread): ReactNode {
  if (!stored) return null;
  const { status, conversationId } = stored.thread;
  if (!runId && status !== 'PAUSED') return null;
  return (
    <>
      <PauseButton conversationId={conversationId} runId={runId} />
      <Button className="button" onPress={() => cancel().catch(report)}>
        <Square />
        {t('cancelRun')}
      </Button>
    </>
  );
}
