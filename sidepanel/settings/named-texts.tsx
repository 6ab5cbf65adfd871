import { Pencil, Plus, X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import type { NamedText } from '../../shared/settings.ts';
import { typedSecretsIn } from '../../shared/typed-secrets.ts';
import { formatNumber, t } from '../i18n.ts';
import { Field } from '../ui/field.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Section } from '../ui/section.tsx';

interface Props {
  kind: 'siteInstructions' | 'prompts';
  items: NamedText[];
  longest: number;
  /** The name as it is stored, or nothing if what was typed cannot be one. */
  nameFrom(typed: string): string | undefined;
  onChange(change: (items: NamedText[]) => NamedText[]): void;
}

/** A list of texts that the user keeps under a name. */
export function NamedTexts({ kind, items, longest, nameFrom, onChange }: Props): ReactNode {
  const [edited, setEdited] = useState<NamedText>();
  const [wasEdited, setWasEdited] = useState(false);
  const without = (name: string, all: NamedText[]): NamedText[] => all.filter((other) => other.name !== name);

  function close(): void {
    setEdited(undefined);
    setWasEdited(true);
  }

  function save(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const item = { name: nameFrom(String(form.get('name'))) ?? '', text: String(form.get('text')) };
    onChange((all) => [...without(edited?.name ?? '', all), item].sort((a, b) => a.name.localeCompare(b.name)));
    close();
  }

  function validateName(typed: string): string | undefined {
    const name = nameFrom(typed);
    if (!name) return t(`${kind}_invalid`);
    return without(edited?.name ?? '', items).some((other) => other.name === name) ? t('nameInUse') : undefined;
  }

  return (
    <Section title={t(kind)} hint={t(`${kind}_hint`)}>
      {items.map(({ name, text }) => (
        <div key={name} className="line item named-text">
          <div className="spacer">
            <p className="clipped">{name}</p>
            <small className="clipped">{text}</small>
          </div>
          <IconButton icon={Pencil} label={t('editNamed', name)} onPress={() => setEdited({ name, text })} />
          <IconButton icon={X} label={t('remove', name)} onPress={() => onChange((all) => without(name, all))} />
        </div>
      ))}
      {edited ? (
        <Form key={edited.name} className="stack item form" onSubmit={save}>
          <Field name="name" label={t(`${kind}_name`)} defaultValue={edited.name} validate={validateName} autoFocus />
          <Field
            name="text"
            label={t(`${kind}_text`)}
            lines="prose"
            value={edited.text}
            onChange={(text) => setEdited({ ...edited, text })}
            validationBehavior="aria"
            validate={(text) => validateText(text, longest)}
            isRequired
          />
          <div className="answers">
            <Button
              className="button primary"
              type="submit"
              isDisabled={!edited.text.trim() || Boolean(validateText(edited.text, longest))}
            >
              {t('save')}
            </Button>
            <Button className="button" onPress={close}>
              {t('cancel')}
            </Button>
          </div>
        </Form>
      ) : (
        <Button className="button" autoFocus={wasEdited} onPress={() => setEdited({ name: '', text: '' })}>
          <Plus />
          {t(`${kind}_add`)}
        </Button>
      )}
    </Section>
  );
}

/** These texts go to the model, and into a backup, as they are. */
export function validateText(text: string, longest: number): string | undefined {
  if (typedSecretsIn(text).length > 0) return t('textHasSecret');
  return text.length > longest ? t('textTooLong', formatNumber(longest)) : undefined;
}
