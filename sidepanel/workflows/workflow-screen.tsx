import './workflows.css';
import { Table } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { commandOf } from '../../shared/command-name.ts';
import type { SavedWorkflow } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';
import { go, report, type ScreenProps } from '../state/store.ts';
import { runWorkflow } from '../state/sync.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { SavedActions } from '../ui/saved-actions.tsx';
import { defaultsOf, SchemaForm } from '../ui/schema-form.tsx';
import { Section } from '../ui/section.tsx';
import { PastRuns } from './past-runs.tsx';
import { Proposal } from './proposal.tsx';
import { useSavedWorkflow } from './saved.ts';
import { TriggersForm } from './triggers-form.tsx';

export default function WorkflowScreen({ subject: workflowId }: ScreenProps): ReactNode {
  const [saved, setSaved] = useSavedWorkflow(workflowId);
  if (!saved) return saved === null && <p className="screen soft">{t('gone')}</p>;
  const { name, description, version } = saved.workflow;
  const command = commandOf(name);
  const revoke = (): Promise<void> =>
    worker.revokeWorkflow({ workflowId }).then(() => setSaved({ ...saved, approvedHash: undefined }));
  return (
    <div className="screen">
      <div>
        <h2 className="subject-name">{name}</h2>
        <small>{`/${command} · ${t('version', String(version))}`}</small>
        {description && <p className="soft">{description}</p>}
      </div>
      <SavedActions
        name={command}
        read={() => worker.exportWorkflow({ workflowId })}
        onEdit={() => go('editWorkflow', workflowId)}
        onDelete={() => worker.deleteWorkflow({ workflowId }).then(() => go('workflows'))}
      />
      {saved.approvedHash && (
        <div className="line">
          <small className="spacer">{t('workflowApproved')}</small>
          <Button className="button quiet" onPress={() => revoke().catch(report)}>
            {t('revoke')}
          </Button>
        </div>
      )}
      <Proposal saved={saved} onChange={setSaved} />
      <RunForm saved={saved} />
      <TriggersForm saved={saved} onChange={setSaved} />
      <PastRuns ids={saved.runs} />
    </div>
  );
}

function RunForm({ saved: { id, workflow } }: { saved: SavedWorkflow }): ReactNode {
  const { inputs = {} } = workflow;
  const [input, setInput] = useState(() => defaultsOf(inputs));
  const runRows = (
    <Button className="button" onPress={() => go('newBatch', id)}>
      <Table />
      {t('runRows')}
    </Button>
  );
  return (
    <Section title={t('run')}>
      <ActionForm label={t('run')} onSubmit={() => runWorkflow(id, input)} values={[input]} others={runRows}>
        <SchemaForm schema={inputs} value={input} onChange={setInput} />
      </ActionForm>
    </Section>
  );
}
