import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Conversation } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, openRun, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';

/** Names a workflow's or a batch's conversation, and leads to the workflow, or to a fix that the run has found. */
export function RunHeading({ conversation: { id, title } }: { conversation: Conversation }): ReactNode {
  const isLive = usePanel((state) => openRun(state) !== undefined);
  const [saved] = useLoaded(
    async () => (await worker.listWorkflows()).find(({ runs }) => runs.includes(id)),
    [id, isLive],
  );
  return (
    <div className="line run-heading">
      <h2 className="clipped spacer">{title}</h2>
      {saved && (
        <Button className={saved.proposal ? 'button primary' : 'button quiet'} onPress={() => go('workflow', saved.id)}>
          {t(saved.proposal ? 'reviewFix' : 'openWorkflow')}
        </Button>
      )}
    </div>
  );
}
