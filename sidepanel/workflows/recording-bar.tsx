import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { go, openRun, report, usePanel } from '../state/store.ts';
import { onRunEvent } from '../state/sync.ts';
import { worker } from '../state/worker.ts';

/** Stands above a recording while it goes on. */
export default function RecordingBar({ conversationId }: { conversationId: string }): ReactNode {
  const runId = usePanel((state) => openRun(state)?.runId);
  if (!runId) return null;

  /** The draft is made once the recording's last step has been written. */
  function finish(id: string): void {
    const stopListening = onRunEvent((event) => {
      if (event.runId !== id || event.type !== 'entry' || event.entry.type !== 'end') return;
      stopListening();
      go('saveWorkflow', conversationId);
    });
    worker.stop({ runId: id }).catch(report);
  }

  return (
    <div className="run-bar">
      <p className="soft">{t('recordingHint')}</p>
      <div className="actions">
        <Button className="button primary" onPress={() => finish(runId)}>
          <Square />
          {t('finishRecording')}
        </Button>
      </div>
    </div>
  );
}
