import { CircleDot, Plus, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { commandOf } from '../../shared/command-name.ts';
import { formatMoment, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, report } from '../state/store.ts';
import { openConversation } from '../state/sync.ts';
import { activeTabId } from '../state/window.ts';
import { worker } from '../state/worker.ts';
import { Badge } from '../ui/badge.tsx';
import { Empty } from '../ui/empty.tsx';
import { ImportButton } from '../ui/import-button.tsx';
import { ListRow } from '../ui/list-row.tsx';

async function record(): Promise<void> {
  const tabId = (await activeTabId()) ?? chrome.tabs.TAB_ID_NONE;
  openConversation((await worker.startRecording({ tabId, title: t('recording') })).conversationId);
}

export default function WorkflowsScreen(): ReactNode {
  const [workflows] = useLoaded(worker.listWorkflows, []);
  return (
    <div className="screen">
      <div className="actions">
        <Button className="button primary" onPress={() => record().catch(report)}>
          <CircleDot />
          {t('record')}
        </Button>
        <Button className="button" aria-label={t('newWorkflow')} onPress={() => go('newWorkflow')}>
          <Plus />
          {t('new')}
        </Button>
        <ImportButton onImport={async (file) => go('workflow', (await worker.saveWorkflow({ file })).id)} />
      </div>
      {workflows?.length === 0 && <Empty icon={Workflow} text={t('workflowsEmpty')} />}
      <div>
        {workflows?.map(({ id, workflow: { name, description }, dueAt, proposal }) => (
          <ListRow
            key={id}
            title={name}
            note={dueAt ? t('nextRun', formatMoment(dueAt)) : (description ?? `/${commandOf(name)}`)}
            onOpen={() => go('workflow', id)}
          >
            {proposal && <Badge tone="caution">{t('fixReady')}</Badge>}
          </ListRow>
        ))}
      </div>
    </div>
  );
}
