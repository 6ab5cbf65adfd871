import type { ReactNode } from 'react';
import { commandOf } from '../../shared/command-name.ts';
import { MAX_INSTRUCTIONS_LENGTH, MAX_PROMPT_LENGTH, type Settings } from '../../shared/settings.ts';
import { parseSite } from '../../shared/sites.ts';
import { maskTypedSecrets } from '../../shared/typed-secrets.ts';
import { t } from '../i18n.ts';
import { Field } from '../ui/field.tsx';
import { NamedTexts, validateText } from './named-texts.tsx';

interface Props {
  settings: Settings;
  onChange(change: (settings: Settings) => Partial<Settings>): void;
}

const problemWith = (text: string): string | undefined => validateText(text, MAX_INSTRUCTIONS_LENGTH);

/** The user's own words that are kept: standing instructions and saved prompts. */
export function Instructions({ settings, onChange }: Props): ReactNode {
  /** A secret is known for one only once most of it has been typed, and saved. Its mask takes that back. */
  function saveInstructions(typed: string): void {
    const instructions = maskTypedSecrets(typed);
    if (instructions.length <= MAX_INSTRUCTIONS_LENGTH) onChange(() => ({ instructions }));
  }

  return (
    <>
      {/* It is saved as it is typed, since the panel can close with the cursor still in it. */}
      <Field
        label={t('standingInstructions')}
        hint={t('standingInstructionsHint')}
        lines="prose"
        defaultValue={settings.instructions}
        validationBehavior="aria"
        validate={problemWith}
        onChange={saveInstructions}
      />
      <NamedTexts
        kind="siteInstructions"
        items={settings.siteInstructions}
        longest={MAX_INSTRUCTIONS_LENGTH}
        nameFrom={parseSite}
        onChange={(change) => onChange(({ siteInstructions }) => ({ siteInstructions: change(siteInstructions) }))}
      />
      <NamedTexts
        kind="prompts"
        items={settings.prompts}
        longest={MAX_PROMPT_LENGTH}
        nameFrom={(typed) => (/[\p{L}\d]/u.test(typed) ? commandOf(typed) : undefined)}
        onChange={(change) => onChange(({ prompts }) => ({ prompts: change(prompts) }))}
      />
    </>
  );
}
