import { Plus, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { Check } from '../ui/check.tsx';
import { Field } from '../ui/field.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { type Schema, SchemaForm } from '../ui/schema-form.tsx';
import { Select } from '../ui/select.tsx';

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object'] as const;

export function InputsForm({ inputs, onChange }: { inputs: Schema; onChange(inputs: Schema): void }): ReactNode {
  const [newName, setNewName] = useState('');
  const { properties = {}, required = [] } = inputs;
  const canAdd = /^[\p{L}\d_]+$/u.test(newName) && !(newName in properties);

  function set(name: string, field: Schema | undefined, isRequired = required.includes(name)): void {
    const { [name]: _, ...others } = properties;
    onChange({
      ...inputs,
      type: 'object',
      properties: field ? { ...properties, [name]: field } : others,
      required: [...required.filter((other) => other !== name), ...(field && isRequired ? [name] : [])],
    });
  }

  function add(): void {
    if (!canAdd) return;
    set(newName, { type: 'string' });
    setNewName('');
  }

  /** Enter would otherwise save the whole workflow. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    add();
  }

  return (
    <>
      {Object.keys(properties).map((name) => {
        const field: Schema = Object(properties[name]);
        return (
          <fieldset key={name} className="stack">
            <legend>{`{{input.${name}}}`}</legend>
            <div className="pair">
              <Select
                label={t('type')}
                options={[
                  { value: '', label: t('notSet') },
                  ...TYPES.map((value) => ({ value, label: t(`type_${value}`) })),
                ]}
                value={String(field.type ?? '')}
                onChange={(chosen) =>
                  set(name, { ...field, type: TYPES.find((type) => type === chosen), default: undefined })
                }
              />
              <SchemaForm
                key={String(field.type)}
                schema={{ properties: { default: { type: field.type, title: t('defaultValue') } } }}
                value={{ default: field.default }}
                onChange={(changed) => set(name, { ...field, default: changed.default })}
              />
            </div>
            <div className="line">
              <Check label={t('required')} isOn={required.includes(name)} onChange={(isOn) => set(name, field, isOn)} />
              <span className="spacer" />
              <IconButton icon={X} label={t('remove', name)} onPress={() => set(name, undefined)} />
            </div>
          </fieldset>
        );
      })}
      <div className="field-and-button">
        <Field label={t('newInput')} value={newName} onChange={setNewName} onKeyDown={onKeyDown} />
        <Button className="button" isDisabled={!canAdd} onPress={add}>
          <Plus />
          {t('add')}
        </Button>
      </div>
    </>
  );
}
