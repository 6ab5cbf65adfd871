import type { ReactNode } from 'react';
import { z } from 'zod';
import { cellText } from '../../shared/sheets/table.ts';
import { t } from '../i18n.ts';
import { Check } from './check.tsx';
import { Field } from './field.tsx';
import { LooseField } from './loose-field.tsx';
import { Select } from './select.tsx';

export type Schema = z.core.JSONSchema.JSONSchema;
export type Fields = Record<string, unknown>;

/** The JSON Schema of one of Errand's own formats, with each field titled in the user's language. */
export function formOf(schema: z.ZodType): Schema {
  return z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      for (const [name, field] of Object.entries(jsonSchema.properties ?? {})) {
        const title = chrome.i18n.getMessage(`field_${name}`) || name;
        const description = chrome.i18n.getMessage(`field_${name}_hint`) || undefined;
        const enumTitles = Object(field).enum?.map((option: unknown) => chrome.i18n.getMessage(`option_${option}`));
        Object.assign(jsonSchema.properties ?? {}, { [name]: { ...Object(field), title, description, enumTitles } });
      }
    },
  });
}

export function defaultsOf(schema?: Schema): Fields {
  const fields = Object.entries(schema?.properties ?? {}).map(([name, field]) => [name, Object(field).default]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

interface Props<Value> {
  schema: Schema;
  value: Value;
  onChange(value: Value): void;
}

/** A field for each property, and for each value that the schema does not know, so that it can be cleared. */
export function SchemaForm({ schema, value, onChange }: Props<Fields>): ReactNode {
  const { properties = {}, required = [] } = schema;
  function set(name: string, changed: unknown): void {
    const fields = Object.entries({ ...value, [name]: changed });
    onChange(Object.fromEntries(fields.filter(([, other]) => other !== undefined)));
  }
  return Object.keys({ ...properties, ...value }).map((name) => (
    <SchemaField
      key={name}
      name={name}
      schema={Object(properties[name])}
      isRequired={required.includes(name)}
      value={value[name]}
      onChange={(changed) => set(name, changed)}
    />
  ));
}

interface FieldProps extends Props<unknown> {
  name: string;
  isRequired: boolean;
}

const CODE_FIELDS = ['code', 'script'];
const PROSE_FIELDS = ['prompt', 'goal', 'description'];

const isFields = (value: unknown): value is Fields => value?.constructor === Object;

/** The default, or else the shape of what is wanted. */
function placeholderOf({ type, items, default: fallback }: Schema): string {
  if (fallback !== undefined) return cellText(fallback);
  return type === 'array' ? (Object(items).type === 'string' ? '["…", "…"]' : '[…]') : type === 'object' ? '{…}' : '';
}

function SchemaField({ name, schema, isRequired, value, onChange }: FieldProps): ReactNode {
  const label = schema.title ?? name;
  const options = schema.enum ?? (schema.type === 'boolean' ? [true, false] : undefined);
  const hasDefault = schema.default !== undefined;
  const shown = value ?? schema.default;

  if (schema.type === 'boolean' && hasDefault && typeof shown === 'boolean') {
    return <Check label={label} hint={schema.description} isOn={shown} onChange={onChange} />;
  }
  if (options && (shown === undefined || options.some((option) => option === shown))) {
    const labelOf = (option: unknown, position: number): string =>
      typeof option === 'boolean' ? t(option ? 'yes' : 'no') : String(Object(schema.enumTitles)[position] || option);
    const listed = options.map((option, position) => ({ value: String(option), label: labelOf(option, position) }));
    return (
      <Select
        label={label}
        hint={schema.description}
        isRequired={isRequired && shown === undefined}
        options={hasDefault ? listed : [{ value: '', label: t('notSet') }, ...listed]}
        value={String(shown ?? '')}
        onChange={(chosen) => onChange(options.find((option) => String(option) === chosen))}
      />
    );
  }
  const members: unknown[] | undefined = Object(schema.items).enum;
  if (members && Array.isArray(shown)) {
    return (
      <fieldset className="stack">
        <legend>{label}</legend>
        {members.map((member) => (
          <Check
            key={String(member)}
            label={String(member)}
            isOn={shown.includes(member)}
            onChange={(isOn) => onChange(isOn ? [...shown, member] : shown.filter((other) => other !== member))}
          />
        ))}
      </fieldset>
    );
  }
  if (Object.keys(schema.properties ?? {}).length > 0 && (value === undefined || isFields(value))) {
    // The fields of a group that may be left out are needed only once it has been begun.
    const group = value || isRequired ? schema : { ...schema, required: [] };
    const change = (fields: Fields): void =>
      onChange(isRequired || Object.keys(fields).length > 0 ? fields : undefined);
    return (
      <fieldset className="stack">
        <legend>{label}</legend>
        <SchemaForm schema={group} value={value ?? {}} onChange={change} />
      </fieldset>
    );
  }

  const common = {
    label,
    hint: schema.description,
    placeholder: value === undefined ? placeholderOf(schema) : '',
    isRequired: isRequired && !hasDefault && value === undefined,
  };
  if (schema.type !== 'string' || (value !== undefined && typeof value !== 'string')) {
    const isNumber = schema.type === 'number' || schema.type === 'integer';
    return <LooseField {...common} isNumber={isNumber} value={value} onChange={onChange} />;
  }
  const isProse = PROSE_FIELDS.includes(name) || value?.includes('\n');
  return (
    <Field
      {...common}
      lines={CODE_FIELDS.includes(name) ? 'code' : isProse ? 'prose' : undefined}
      value={value ?? ''}
      // A field that was emptied must not get its default back.
      onChange={(text) => onChange(text || (hasDefault || isRequired ? '' : undefined))}
    />
  );
}
