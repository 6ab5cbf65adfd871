import { type ReactNode, useState } from 'react';
import { sentenceOf } from '../../shared/call-sentence.ts';
import { messageOf } from '../../shared/errors.ts';
import type { Draft } from '../../shared/replay-api.ts';
import { cellText } from '../../shared/sheets/table.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, type ScreenProps } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Field } from '../ui/field.tsx';
import { Notice } from '../ui/notice.tsx';
import { Section } from '../ui/section.tsx';
import { Values } from '../ui/values.tsx';

export default function SaveScreen({ subject: conversationId }: ScreenProps): ReactNode {
  const [draft] = useLoaded(() => worker.draftWorkflow({ conversationId }).catch(messageOf), []);
  return (
    <div className="screen">
      {typeof draft === 'string' ? <Notice tone="bad" text={draft} /> : draft && <Review {...draft} />}
    </div>
  );
}

function Review({ workflow, review }: Draft): ReactNode {
  const [name, setName] = useState(workflow.name);
  const [titles, setTitles] = useState<Record<string, string>>({});
  const inputs = Object.entries(workflow.inputs?.properties ?? {}).map(
    ([input, field]) => [input, Object(field)] as const,
  );
  const steps = workflow.nodes.filter(({ type }) => type !== 'START' && type !== 'END');

  async function save(): Promise<void> {
    const properties = Object.fromEntries(
      inputs.map(([input, field]) => [input, { ...field, title: titles[input] || field.title }]),
    );
    const { id } = await worker.saveWorkflow({
      file: { ...workflow, name, inputs: { ...workflow.inputs, properties } },
    });
    go('workflow', id);
  }

  return (
    <ActionForm label={t('save')} onSubmit={save}>
      <Field label={t('field_name')} value={name} onChange={setName} isRequired />
      <Section title={t('inputs')}>
        <small>{t(inputs.length > 0 ? 'reviewInputs' : 'none')}</small>
        {inputs.map(([input, field]) => (
          <Field
            key={input}
            aria-label={t('inputTitle', input)}
            hint={t('thisTime', cellText(field.default))}
            value={titles[input] ?? field.title ?? input}
            onChange={(title) => setTitles({ ...titles, [input]: title })}
          />
        ))}
      </Section>
      {(['constant', 'model'] as const).map((kind) => {
        const values = review
          .filter((item) => item.kind === kind)
          .map(({ nodeId, text }) => ({ label: nodeId, value: text }));
        return (
          <Section key={kind} title={t(`review_${kind}`)}>
            <small>{t(values.length > 0 ? `review_${kind}_hint` : 'none')}</small>
            {values.length > 0 && <Values values={values} />}
          </Section>
        );
      })}
      <Disclosure title={t('steps')} note={String(steps.length)}>
        <Values
          values={steps.map(({ id, type, config }) => ({
            label: id,
            value: type === 'TOOL' ? sentenceOf({ tool: config.toolName, args: config.parameters }) : t(`node_${type}`),
          }))}
        />
      </Disclosure>
    </ActionForm>
  );
}
