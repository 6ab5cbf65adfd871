import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import type { SavedWorkflow, Triggers } from '../../shared/workflow.ts';
import { formatMoment, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Check } from '../ui/check.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { defaultsOf, SchemaForm } from '../ui/schema-form.tsx';
import { Select } from '../ui/select.tsx';
import { ScheduleField } from './schedule-field.tsx';

const SLOTS = [1, 2, 3] as const;

function summaryOf({ dueAt, triggers: { shortcut, contextMenu } }: SavedWorkflow): string {
  const parts = [
    dueAt && formatMoment(dueAt),
    shortcut && t('slot', String(shortcut)),
    contextMenu && t('contextMenu'),
  ];
  return parts.filter(Boolean).join(' · ') || t('none');
}

export function TriggersForm({
  saved,
  onChange,
}: {
  saved: SavedWorkflow;
  onChange(saved: SavedWorkflow): void;
}): ReactNode {
  const { inputs = {} } = saved.workflow;
  const { schedule, ...stored } = saved.triggers;
  const [cron, setCron] = useState(schedule?.cron ?? '');
  const [input, setInput] = useState(schedule?.input ?? defaultsOf(inputs));
  const [{ shortcut, contextMenu }, setGestures] = useState<Triggers>(stored);
  const [commands] = useLoaded(() => chrome.commands.getAll(), []);
  const [others] = useLoaded(worker.listWorkflows, [saved]);

  function describeSlot(slot: number): string {
    const keys = commands?.find(({ name }) => name === `workflow-${slot}`)?.shortcut || t('noKeys');
    const holder = others?.find(({ id, triggers }) => id !== saved.id && triggers.shortcut === slot);
    return [t('slot', String(slot)), keys, holder ? t('slotTaken', holder.workflow.name) : []].flat().join(' · ');
  }

  const triggers = { schedule: cron.trim() ? { cron: cron.trim(), input } : undefined, shortcut, contextMenu };
  const isSaved = JSON.stringify(triggers) === JSON.stringify(saved.triggers);
  const save = (): Promise<void> => worker.setTriggers({ workflowId: saved.id, triggers }).then(onChange);
  return (
    <Disclosure title={t('triggers')} note={summaryOf(saved)}>
      <ActionForm
        label={t('save')}
        onSubmit={save}
        values={[cron, input]}
        others={<small role="status">{isSaved && t('saved')}</small>}
      >
        <ScheduleField cron={cron} onChange={setCron} />
        {cron && inputs.properties && (
          <fieldset className="stack">
            <legend>{t('scheduleInput')}</legend>
            <SchemaForm schema={inputs} value={input} onChange={setInput} />
          </fieldset>
        )}
        <Select
          label={t('shortcut')}
          options={[
            { value: '', label: t('none') },
            ...SLOTS.map((slot) => ({ value: String(slot), label: describeSlot(slot) })),
          ]}
          value={String(shortcut ?? '')}
          onChange={(chosen) => setGestures({ contextMenu, shortcut: SLOTS[Number(chosen) - 1] })}
        />
        {shortcut && (
          <Button className="button" onPress={() => chrome.tabs.create({ url: 'chrome://extensions/shortcuts' })}>
            {t('chooseKeys')}
          </Button>
        )}
        <Check
          label={t('inContextMenu')}
          isOn={contextMenu ?? false}
          onChange={(isOn) => setGestures({ shortcut, contextMenu: isOn })}
        />
      </ActionForm>
    </Disclosure>
  );
}
