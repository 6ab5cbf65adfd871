import { type ReactNode, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import type { Draft } from '../../shared/replay-api.ts';
import { cellText } from '../../shared/sheets/table.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, type ScreenProps } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Field } from '../ui/field.tsx';
import { Notice } from '../ui/notice.tsx';
import { Section } from '../ui/section.tsx';
import { Sentences } from '../ui/sentences.tsx';
import { nodeSentence } from './node-sentence.ts';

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
      <Section title={t('inputs')} hint={t(inputs.length > 0 ? 'reviewInputs' : 'none')}>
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
      {[...Map.groupBy(review, ({ kind }) => kind)].map(([kind, items]) => (
        <Section key={kind} title={t(`review_${kind}`)} hint={t(`review_${kind}_hint`)}>
          <Sentences items={items.map(({ text }) => text)} />
        </Section>
      ))}
      <Section title={t('steps')}>
        <Sentences as="ol" items={steps.map(nodeSentence)} />
      </Section>
    </ActionForm>
  );
}
