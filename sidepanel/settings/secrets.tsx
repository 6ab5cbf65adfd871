import { Plus, X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import { placeholderOf, Secret } from '../../shared/settings.ts';
import type { SettingsView } from '../../shared/settings-api.ts';
import { parseSite } from '../../shared/sites.ts';
import { t } from '../i18n.ts';
import { report, update } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Field } from '../ui/field.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Section } from '../ui/section.tsx';
import { validateSite } from './site-list.tsx';

export function Secrets({ secrets }: Pick<SettingsView, 'secrets'>): ReactNode {
  const [isAdding, setAdding] = useState(false);

  function add(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const secret = Secret.parse(Object.fromEntries(new FormData(event.currentTarget)));
    worker.saveSecret({ ...secret, site: parseSite(secret.site) ?? '' }).then((view) => {
      update({ view });
      setAdding(false);
    }, report);
  }

  function validateName(name: string): string | undefined {
    if (secrets.some((secret) => secret.name === name)) return t('secretNameTaken');
    return Secret.shape.name.safeParse(name).success ? undefined : t('secretNameInvalid');
  }

  return (
    <Section title={t('secrets')} hint={t('secretsHint')}>
      {secrets.map(({ name, site }) => (
        <div key={name} className="line item">
          <div className="spacer">
            <code>{placeholderOf(name)}</code>
            <small>{site}</small>
          </div>
          <IconButton
            icon={X}
            label={t('remove', name)}
            onPress={() => worker.deleteSecret({ name }).then((view) => update({ view }), report)}
          />
        </div>
      ))}
      {isAdding ? (
        <Form className="stack item form" onSubmit={add}>
          <Field name="name" label={t('secretName')} placeholder="shop-password" validate={validateName} autoFocus />
          <Field name="site" label={t('site')} placeholder="example.com" validate={validateSite} isRequired />
          <Field name="value" label={t('secretValue')} type="password" isRequired />
          <div className="answers">
            <Button className="button primary" type="submit">
              {t('add')}
            </Button>
            <Button className="button" onPress={() => setAdding(false)}>
              {t('cancel')}
            </Button>
          </div>
        </Form>
      ) : (
        <Button className="button" onPress={() => setAdding(true)}>
          <Plus />
          {t('addSecret')}
        </Button>
      )}
    </Section>
  );
}
