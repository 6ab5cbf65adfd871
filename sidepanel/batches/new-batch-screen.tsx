import './batches.css';
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { MAX_PARALLEL } from '../../shared/limits.ts';
import { matchColumns } from '../../shared/sheets/columns.ts';
import type { Sheet } from '../../shared/sheets/read.ts';
import { type SavedWorkflow, uploadedInputs } from '../../shared/workflow.ts';
import { formatNumber, t } from '../i18n.ts';
import { useFolder } from '../state/folder.ts';
import { useLoaded } from '../state/loaded.ts';
import type { ScreenProps } from '../state/store.ts';
import { openConversation } from '../state/sync.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { CountField } from '../ui/count-field.tsx';
import { type Fields, SchemaForm } from '../ui/schema-form.tsx';
import { Section } from '../ui/section.tsx';
import { Select } from '../ui/select.tsx';
import { Sentences } from '../ui/sentences.tsx';
import { SheetTable } from '../ui/sheet.tsx';
import { useSavedWorkflow } from '../workflows/saved.ts';
import { type NamedSheet, SheetPicker } from './sheet-picker.tsx';

export default function NewBatchScreen({ subject }: ScreenProps): ReactNode {
  const [saved] = useSavedWorkflow(subject);
  const [picked, setPicked] = useState<NamedSheet>();
  if (!saved) return null;
  return (
    <div className="screen">
      <h2 className="subject-name">{saved.workflow.name}</h2>
      {picked ? (
        <>
          <div className="stack">
            <div className="line">
              <b className="clipped">{picked.name}</b>
              <small className="spacer">{t('rowCount', formatNumber(picked.sheet.rows.length))}</small>
              <Button className="button quiet" autoFocus onPress={() => setPicked(undefined)}>
                {t('change')}
              </Button>
            </div>
            <SheetTable label={picked.name} table={picked.sheet} />
          </div>
          <PlanForm saved={saved} table={picked.sheet} />
        </>
      ) : (
        <SheetPicker inputs={saved.workflow.inputs} onPick={setPicked} />
      )}
    </div>
  );
}

function PlanForm({ saved: { id: workflowId, workflow }, table }: { saved: SavedWorkflow; table: Sheet }): ReactNode {
  // Until the user changes it, the worker matches the columns itself, and so catches a header that is nearly right.
  const [chosen, choose] = useState<Record<string, string>>();
  const [constants, setConstants] = useState<Fields>({});
  const folder = useFolder();
  const [parallel, setParallel] = useState(1);
  // The last choice stands, or a corrected file would send its rows again.
  const choiceKey = `rememberBy ${workflowId}`;
  const [rememberBy, setRememberBy] = useState(localStorage.getItem(choiceKey) || workflow.config?.rememberBy || '');
  const [reach] = useLoaded(() => worker.describeReach({ workflowId }), [workflowId]);
  const reached = reach ? [...reach.sites, ...reach.steps] : [];
  const mapping = chosen ?? matchColumns(table.columns, workflow.inputs);
  const { properties = {}, required } = workflow.inputs ?? {};
  const isUnmapped = ([name]: [string, unknown]): boolean => !(name in mapping);
  const unmapped = Object.entries(properties).filter(isUnmapped);
  const input = Object.fromEntries(Object.entries(constants).filter(isUnmapped));

  function map(name: string, column: string): void {
    const { [name]: _, ...others } = mapping;
    choose(column ? { ...others, [name]: column } : others);
  }

  async function start(): Promise<void> {
    localStorage.setItem(choiceKey, rememberBy);
    const plan = { table, mapping: chosen, input, parallel, rememberBy };
    openConversation((await worker.startBatch({ workflowId, plan, shownHash: reach?.hash })).conversationId);
  }

  const keyColumns = Object.entries(mapping).map(([value, label]) => ({ value, label }));
  if (rememberBy && !(rememberBy in mapping)) keyColumns.push({ value: rememberBy, label: rememberBy });
  return (
    <ActionForm
      label={t('start')}
      onSubmit={start}
      values={[chosen, constants, rememberBy, folder.handle]}
      others={<small>{t('rehearsalHint')}</small>}
    >
      {workflow.inputs?.properties && (
        <Section title={t('columns')}>
          <div className="mapping">
            {Object.entries(properties).map(([name, field]) => (
              <Select
                key={name}
                label={Object(field).title ?? name}
                options={[{ value: '', label: t('noColumn') }, ...table.columns]}
                value={mapping[name] ?? ''}
                onChange={(column) => map(name, column)}
              />
            ))}
          </div>
        </Section>
      )}
      {unmapped.length > 0 && (
        <Section title={t('sameInEveryRow')}>
          <SchemaForm
            schema={{ properties: Object.fromEntries(unmapped), required }}
            value={input}
            onChange={setConstants}
          />
        </Section>
      )}
      {uploadedInputs(workflow).length > 0 && (
        <Section title={t('uploadFolder')}>
          <Button className="button" onPress={folder.pick}>
            <FolderOpen />
            {folder.handle?.name ?? t('grantFolder')}
          </Button>
        </Section>
      )}
      <Select
        label={t('field_rememberBy')}
        options={[{ value: '', label: t('rememberNothing') }, ...keyColumns]}
        value={rememberBy}
        onChange={setRememberBy}
      />
      <CountField
        label={t('tabs')}
        hint={t('tabsHint')}
        minValue={1}
        maxValue={MAX_PARALLEL}
        value={parallel}
        onChange={(count) => setParallel(count || 1)}
      />
      {reached.length > 0 && (
        <Section title={t('batchReach')}>
          <Sentences items={reached} />
        </Section>
      )}
    </ActionForm>
  );
}
