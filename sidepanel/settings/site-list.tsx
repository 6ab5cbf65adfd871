import { X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import { parseSite } from '../../shared/sites.ts';
import { t } from '../i18n.ts';
import { Field } from '../ui/field.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Section } from '../ui/section.tsx';

interface Props {
  title: string;
  sites: string[];
  onChange(change: (sites: string[]) => string[]): void;
}

export function validateSite(text: string): string | undefined {
  return text && !parseSite(text) ? t('siteInvalid') : undefined;
}

export function SiteList({ title, sites, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState('');

  function add(event: FormEvent): void {
    event.preventDefault();
    const site = parseSite(typed);
    if (site) onChange((listed) => [...new Set([...listed, site])]);
    setTyped('');
  }

  return (
    <Section title={title}>
      {sites.map((site) => (
        <div key={site} className="line item">
          <span className="spacer">{site}</span>
          <IconButton
            icon={X}
            label={t('remove', site)}
            onPress={() => onChange((listed) => listed.filter((other) => other !== site))}
          />
        </div>
      ))}
      <Form className="field-and-button add-site" onSubmit={add}>
        <Field
          aria-label={t('site')}
          placeholder="example.com"
          value={typed}
          onChange={setTyped}
          validate={validateSite}
        />
        <Button className="button" type="submit">
          {t('add')}
        </Button>
      </Form>
    </Section>
  );
}
