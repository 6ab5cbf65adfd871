import './workflows.css';
import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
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
import { nodeTitle } from './node-sentence.ts';
import { fileOf, type Outline, outlineOf } from './outline.ts';
import { findDangling } from './references.ts';
import { useSavedWorkflow } from './saved.ts';
import { StepForm } from './step-form.tsx';
import type { ToolChoice } from './tool-config.tsx';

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

function problemAt({ steps }: Outline, id: string, problem: string): string {
  const position = steps.findIndex(({ node }) => node.id === id);
  const node = steps[position]?.node;
  return node ? t('stepProblem', String(position + 1), nodeTitle(node), problem) : `${id}: ${problem}`;
}

/** The worker names a step by its id, which the form does not list. */
function inFormsWords(outline: Outline, refusal: string): string {
  return refusal.replace(/(?<=^|; )(?:Node|Edge) "([^"]*)"(?: to "[^"]*")?: (?:config\.)?/g, (_, id: string) =>
    problemAt(outline, id, ''),
  );
}

function Editor({ workflowId, file }: { workflowId?: string; file: object }): ReactNode {
  const key = `workflow ${workflowId} ${Object(file).version}`;
  const [edited, setEdited] = useUnsaved<Edited<Outline>>(key, { value: outlineOf(file) });
  function leave(id?: string): void {
    unsaved.delete(key);
    go(id ? 'workflow' : 'workflows', id);
  }
  async function save(): Promise<void> {
    const outline = 'value' in edited ? edited.value : undefined;
    const dangling = outline && findDangling(outline);
    if (dangling) throw new Error(problemAt(outline, dangling.id, t('subjectGone', dangling.name)));
    try {
      leave((await worker.saveWorkflow({ file: contentOf(edited, fileOf), workflowId })).id);
    } catch (error) {
      throw outline ? new Error(inFormsWords(outline, messageOf(error))) : error;
    }
  }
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
  const [listed = []] = useLoaded(async () => (await worker.listTools()).tools, []);
  const { name, description, ...rest } = outline.head;
  const setHead = (change: object): void => onChange({ ...outline, head: { ...outline.head, ...change } });
  const inputs = Object(rest.inputs);
  const travelling = Workflow.shape.tools.safeParse(rest.tools).data ?? [];
  const tools: ToolChoice[] = [...listed, ...travelling.map(({ name, description }) => ({ name, description }))];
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
        {outline.steps.map((step, position) => (
          <StepForm key={step.key} {...{ step, position, outline, onChange, tools }} />
        ))}
      </Section>
    </>
  );
}
