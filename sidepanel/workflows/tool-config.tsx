import type { ReactNode } from 'react';
import type { ToolListing } from '../../shared/client-api.ts';
import { locale, t, toolLabel, toolPurpose } from '../i18n.ts';
import { type Fields, type Schema, SchemaForm } from '../ui/schema-form.tsx';
import { Select } from '../ui/select.tsx';

export type ToolChoice = Pick<ToolListing, 'name' | 'description'> & Partial<Pick<ToolListing, 'parameters'>>;

interface Props {
  tools: ToolChoice[];
  config: Fields;
  onChange(config: Fields): void;
}

/** Errand's own tools name their parameters for a model. The common ones get a person's words. */
function titled(schema: Schema): Schema {
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    { title: chrome.i18n.getMessage(`param_${name}`) || undefined, ...titled(Object(field)) },
  ]);
  return schema.properties ? { ...schema, properties: Object.fromEntries(fields) } : schema;
}

/** The parameters take their fields from the tool that is chosen. */
export function ToolConfig({ tools, config, onChange }: Props): ReactNode {
  const toolName = String(config.toolName ?? '');
  const tool = tools.find(({ name }) => name === toolName);
  const schema = tool?.parameters && toolPurpose(toolName) ? titled(tool.parameters) : tool?.parameters;
  const options = [...new Set([toolName, ...tools.map(({ name }) => name)])]
    .filter(Boolean)
    .map((value) => ({ value, label: toolLabel(value) }))
    .sort((one, other) => one.label.localeCompare(other.label, locale));
  return (
    <>
      <Select
        label={t('tool')}
        hint={toolPurpose(toolName) || tool?.description}
        options={toolName ? options : [{ value: '', label: t('choose') }, ...options]}
        value={toolName}
        onChange={(chosen) => onChange({ ...config, toolName: chosen })}
        isRequired
      />
      {toolName && (
        <SchemaForm
          schema={{ properties: { parameters: { ...schema, title: t('field_parameters') } } }}
          value={{ parameters: config.parameters }}
          onChange={({ parameters }) => onChange({ ...config, parameters })}
        />
      )}
    </>
  );
}
