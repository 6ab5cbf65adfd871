import { Plus, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { ToolListing } from '../../shared/client-api.ts';
import { type Edge, NODE_CONFIGS, NODE_TYPES, type NodeType } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { Field } from '../ui/field.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { type Fields, formOf, SchemaForm } from '../ui/schema-form.tsx';
import { Select } from '../ui/select.tsx';
import { type Outline, type OutlineStep, withoutStep, withStepAfter } from './outline.ts';

const CONFIG_FORMS = new Map(NODE_TYPES.map((type) => [type, formOf(NODE_CONFIGS[type])]));

interface Props {
  step: OutlineStep;
  outline: Outline;
  onChange(outline: Outline): void;
}

interface Tools {
  tools: ToolListing[];
  /** The id of the list of their names. */
  toolList: string;
}

export function StepForm({ step, outline, onChange, ...tools }: Props & Tools): ReactNode {
  const { key, node, isNew } = step;
  const { id, type, config } = node;
  function setNode(change: Partial<OutlineStep['node']>): void {
    onChange({
      ...outline,
      steps: outline.steps.map((other) => (other === step ? { ...step, node: { ...node, ...change } } : other)),
    });
  }
  const setConfig = (changed: Fields): void => setNode({ config: changed });
  return (
    <Disclosure title={id} note={[t(`node_${type}`), config.toolName ?? []].flat().join(' · ')} startsOpen={isNew}>
      <div className="pair">
        <Field
          label={t('stepId')}
          value={id}
          onChange={(typed) => setNode({ id: typed })}
          isRequired
          autoFocus={isNew}
        />
        <Select
          label={t('type')}
          options={NODE_TYPES.map((value) => ({ value, label: t(`node_${value}`) }))}
          value={type}
          onChange={(chosen) => setNode({ type: chosen as NodeType, config: {} })}
        />
      </div>
      {type === 'TOOL' ? (
        <ToolConfig config={config} onChange={setConfig} {...tools} />
      ) : (
        <SchemaForm key={type} schema={CONFIG_FORMS.get(type) ?? {}} value={config} onChange={setConfig} />
      )}
      <Edges step={step} outline={outline} onChange={onChange} />
      <div className="actions">
        {type !== 'END' && (
          <Button className="button" onPress={() => onChange(withStepAfter(outline, key))}>
            <Plus />
            {t('addStep')}
          </Button>
        )}
        <span className="spacer" />
        <IconButton icon={Trash2} label={t('remove', id)} onPress={() => onChange(withoutStep(outline, key))} />
      </div>
    </Disclosure>
  );
}

/** The parameters take their fields from the tool that is named. */
function ToolConfig({
  config,
  onChange,
  tools,
  toolList,
}: Tools & { config: Fields; onChange(config: Fields): void }): ReactNode {
  const { toolName, parameters, ...options } = config;
  const { toolName: _name, parameters: _parameters, ...properties } = CONFIG_FORMS.get('TOOL')?.properties ?? {};
  const tool = tools.find(({ name }) => name === toolName);
  return (
    <>
      <Field
        label={t('tool')}
        hint={tool?.description}
        list={toolList}
        value={String(toolName ?? '')}
        onChange={(typed) => onChange({ ...config, toolName: typed })}
        isRequired
      />
      <SchemaForm
        schema={{ properties: { parameters: { ...tool?.parameters, title: t('field_parameters') } } }}
        value={{ parameters }}
        onChange={(changed) => onChange({ ...config, parameters: changed.parameters })}
      />
      <Disclosure title={t('advanced')}>
        <SchemaForm
          schema={{ properties }}
          value={options}
          onChange={(changed) => onChange({ toolName, parameters, ...changed })}
        />
      </Disclosure>
    </>
  );
}

function Edges({ step: { key, node }, outline, onChange }: Props): ReactNode {
  const { steps, edges } = outline;
  const own = edges.filter(({ from }) => from === key);
  const targets = steps
    .filter((step) => step.node.type !== 'START')
    .map((step) => ({ value: step.key, label: step.node.id }));
  const replace = (edge: Edge, ...by: Edge[]): void =>
    onChange({ ...outline, edges: edges.flatMap((other) => (other === edge ? by : other)) });
  if (node.type === 'END' && own.length === 0) return null;
  return (
    <fieldset className="stack">
      <legend>{t('edges')}</legend>
      {own.map((edge, position) => (
        <div key={position} className="edge">
          <Select
            label={t('edgeTo')}
            options={targets.some(({ value }) => value === edge.to) ? targets : [edge.to, ...targets]}
            value={edge.to}
            onChange={(to) => replace(edge, { ...edge, to })}
          />
          <Field
            label={t('edgeWhen')}
            placeholder={t(own.length > 1 && node.type !== 'FORK' ? 'otherwise' : 'always')}
            value={edge.when ?? ''}
            onChange={(when) => replace(edge, { ...edge, when: when || undefined })}
          />
          <IconButton icon={X} label={t('removeEdge', String(position + 1))} onPress={() => replace(edge)} />
        </div>
      ))}
      <div className="actions">
        <Button
          className="button quiet"
          onPress={() => onChange({ ...outline, edges: [...edges, { from: key, to: targets.at(-1)?.value ?? '' }] })}
        >
          <Plus />
          {t('addEdge')}
        </Button>
      </div>
    </fieldset>
  );
}
