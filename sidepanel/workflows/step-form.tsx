import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { NODE_CONFIGS, NODE_TYPES, type NodeType } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { Field } from '../ui/field.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { type Fields, formOf, SchemaForm } from '../ui/schema-form.tsx';
import { Select } from '../ui/select.tsx';
import { ConditionField } from './condition-field.tsx';
import { EdgesForm } from './edges-form.tsx';
import { numberedTitle } from './node-sentence.ts';
import { type StepProps, withNode, withoutStep, withStepAfter, withType } from './outline.ts';
import { withId } from './references.ts';
import { hasResult, subjectsAfter } from './subjects.ts';
import { type ToolChoice, ToolConfig } from './tool-config.tsx';

const CONFIG_FORMS = new Map(NODE_TYPES.map((type) => [type, formOf(NODE_CONFIGS[type])]));
const CONDITIONS: Partial<Record<NodeType, 'while' | 'breakWhen'>> = { LOOP_START: 'while', LOOP_END: 'breakWhen' };

export function StepForm({
  position,
  tools,
  ...props
}: StepProps & { position: number; tools: ToolChoice[] }): ReactNode {
  const { step, outline, onChange } = props;
  const { key, node, isNew } = step;
  const { type, config } = node;
  const title = numberedTitle(node, position);
  const condition = CONDITIONS[type];
  return (
    <Disclosure title={title} startsOpen={isNew}>
      <Select
        label={t('type')}
        autoFocus={isNew}
        options={NODE_TYPES.map((value) => ({ value, label: t(`node_${value}`) }))}
        value={type}
        onChange={(chosen) => onChange(withType(outline, step, chosen as NodeType))}
      />
      {type === 'TOOL' ? (
        <ToolConfig
          tools={tools}
          config={config}
          onChange={(changed) => onChange(withNode(outline, step, { config: changed }))}
        />
      ) : (
        <ConfigFields key={type} except={condition ? [condition] : []} {...props} />
      )}
      {condition && <LoopCondition key={condition} field={condition} {...props} />}
      {hasResult(node) && <small>{t('stepIdHint', `{{nodes.${node.id}}}`)}</small>}
      <EdgesForm {...props} />
      <Disclosure title={t('advanced')}>
        <Field
          label={t('field_name')}
          hint={t('stepNameHint')}
          value={node.name ?? ''}
          onChange={(name) => onChange(withNode(outline, step, { name: name || undefined }))}
        />
        <IdField {...props} />
        {type === 'TOOL' && <ConfigFields except={['toolName', 'parameters']} {...props} />}
      </Disclosure>
      <div className="actions">
        {type !== 'END' && (
          <Button className="button" onPress={() => onChange(withStepAfter(outline, key))}>
            <Plus />
            {t('addStep')}
          </Button>
        )}
        <span className="spacer" />
        <IconButton icon={Trash2} label={t('remove', title)} onPress={() => onChange(withoutStep(outline, key))} />
      </div>
    </Disclosure>
  );
}

/** The config, but for the fields that have controls of their own. */
function ConfigFields({ except, step, outline, onChange }: StepProps & { except: string[] }): ReactNode {
  const { type, config } = step.node;
  const schema = CONFIG_FORMS.get(type) ?? {};
  const shown = <Value,>(fields: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => !except.includes(name)));
  const others = Object.fromEntries(Object.entries(config).filter(([name]) => except.includes(name)));
  const change = (changed: Fields): void => onChange(withNode(outline, step, { config: { ...others, ...changed } }));
  return (
    <SchemaForm
      schema={{ ...schema, properties: shown(schema.properties ?? {}) }}
      value={shown(config)}
      onChange={change}
    />
  );
}

function LoopCondition({ field, step, outline, onChange }: StepProps & { field: 'while' | 'breakWhen' }): ReactNode {
  const { [field]: condition, ...others } = step.node.config;
  return (
    <ConditionField
      label={t(`field_${field}`)}
      noneLabel={t('notSet')}
      subjects={subjectsAfter(outline, step.key)}
      value={condition === undefined ? undefined : String(condition)}
      onChange={(changed) =>
        onChange(withNode(outline, step, { config: changed === undefined ? others : { ...others, [field]: changed } }))
      }
    />
  );
}

/** An id is taken only while it is valid and free, as the references to the step follow it. */
function IdField({ step, outline, onChange }: StepProps): ReactNode {
  const [text, setText] = useState(step.node.id);
  const isFree = (id: string): boolean =>
    /^[\p{L}\d_-]+$/u.test(id) && outline.steps.every((other) => other === step || other.node.id !== id);
  function type(typed: string): void {
    setText(typed);
    if (isFree(typed)) onChange(withId(outline, step, typed));
  }
  return (
    <Field
      label={t('stepId')}
      value={text}
      onChange={type}
      validate={(typed) => (typed === step.node.id && isFree(typed) ? undefined : t('stepIdInvalid'))}
    />
  );
}
