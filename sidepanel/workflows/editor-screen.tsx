import './workflows.css';
import { type ReactNode, useId } from 'react';
import { Workflow } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, type ScreenProps } from '../state/store.ts';
import { unsaved, useUnsaved } from '../state/unsaved.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { contentOf, type Edited, FormOrJson } from '../ui/form-or-json.tsx';
import { formOf, SchemaForm } from '../ui/schema-form.tsx';
import { Section } from '../ui/section.tsx';
import { InputsForm } from './inputs-form.tsx';
import { fileOf, type Outline, outlineOf } from './outline.ts';
import { useSavedWorkflow } from './saved.ts';
import { StepForm } from './step-form.tsx';

const BLANK = {
  format: 1,
  nodes: [
    { id: 'start', type: 'START' },
    { id: 'end', type: 'END' },
  ],
  edges: [{ from: 'start', to: 'end' }],
};
const NAMING_FORM = formOf(Workflow.pick({ name: true, description: true }));
const OPTIONS_FORM = formOf(Workflow.shape.config.unwrap());

/** Without a subject, it writes a new workflow. */
export default function EditorScreen({ subject }: ScreenProps): ReactNode {
  const [saved] = useSavedWorkflow(subject);
  return saved !== undefined && <Editor workflowId={saved?.id} file={saved?.workflow ?? BLANK} />;
}

function Editor({ workflowId, file }: { workflowId?: string; file: object }): ReactNode {
  const key = `workflow ${workflowId} ${Object(file).version}`;
  const [edited, setEdited] = useUnsaved<Edited<Outline>>(key, { value: outlineOf(file) });
  function leave(id?: string): void {
    unsaved.delete(key);
    go(id ? 'workflow' : 'workflows', id);
  }
  const save = async (): Promise<void> =>
    leave((await worker.saveWorkflow({ file: contentOf(edited, fileOf), workflowId })).id);
  return (
    <div className="screen">
      <ActionForm label={t('save')} onSubmit={save} onDiscard={() => leave(workflowId)}>
        <FormOrJson edited={edited} onChange={setEdited} read={outlineOf} write={fileOf}>
          {(outline, onChange) => <OutlineForm outline={outline} onChange={onChange} />}
        </FormOrJson>
      </ActionForm>
    </div>
  );
}

function OutlineForm({ outline, onChange }: { outline: Outline; onChange(outline: Outline): void }): ReactNode {
  const toolList = useId();
  const [tools = []] = useLoaded(async () => (await worker.listTools()).tools, []);
  const { name, description, ...rest } = outline.head;
  const setHead = (change: object): void => onChange({ ...outline, head: { ...outline.head, ...change } });
  const inputs = Object(rest.inputs);
  return (
    <>
      <SchemaForm
        schema={NAMING_FORM}
        value={{ name, description }}
        onChange={(fields) => setHead({ name: fields.name, description: fields.description })}
      />
      <Disclosure title={t('inputs')} note={Object.keys(inputs.properties ?? {}).join(', ')}>
        <InputsForm inputs={inputs} onChange={(changed) => setHead({ inputs: changed })} />
      </Disclosure>
      <Disclosure title={t('field_options')}>
        <SchemaForm schema={OPTIONS_FORM} value={Object(rest.config)} onChange={(config) => setHead({ config })} />
      </Disclosure>
      <Section title={t('steps')}>
        {outline.steps.map((step) => (
          <StepForm key={step.key} {...{ step, outline, onChange, tools, toolList }} />
        ))}
      </Section>
      <datalist id={toolList}>
        {tools.map((tool) => (
          <option key={tool.name} value={tool.name} />
        ))}
      </datalist>
    </>
  );
}
