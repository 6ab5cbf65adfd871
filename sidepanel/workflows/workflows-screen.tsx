import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { commandOf } from '../../shared/workflow.ts';
import { formatMoment, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Badge } from '../ui/badge.tsx';
import { ImportButton } from '../ui/import-button.tsx';
import { ListRow } from '../ui/list-row.tsx';

export default function WorkflowsScreen(): ReactNode {
  const [workflows] = useLoaded(worker.listWorkflows, []);
  return (
    <div className="screen">
      <div className="actions">
        <Button className="button primary" onPress={() => go('newWorkflow')}>
          <Plus />
          {t('newWorkflow')}
        </Button>
        <ImportButton onImport={async (file) => go('workflow', (await worker.saveWorkflow({ file })).id)} />
      </div>
      {workflows?.length === 0 && <p className="soft">{t('workflowsEmpty')}</p>}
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
