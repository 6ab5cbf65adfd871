import './setup.css';
import { LoaderCircle, Radar } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { PRESETS, type Preset } from '../../shared/models.ts';
import type { SettingsView } from '../../shared/settings-api.ts';
import { t } from '../i18n.ts';
import { report, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Choices } from '../ui/choices.tsx';
import { BuiltInForm } from './built-in-form.tsx';
import { BUILT_IN, CUSTOM, presetOf } from './providers.ts';
import { ServerForm } from './server-form.tsx';

export default function SetupScreen(): ReactNode {
  const view = usePanel((state) => state.view);
  return view && <Setup view={view} />;
}

function Setup({ view }: { view: SettingsView }): ReactNode {
  const saved = view.settings.model;
  const [preset, setPreset] = useState(saved && presetOf(saved));
  const [search, setSearch] = useState<{ count: number; found?: Preset[] }>();
  const presets = [...PRESETS, CUSTOM, ...(view.builtInModel === 'unavailable' ? [] : [BUILT_IN])];
  const isSearching = search !== undefined && !search.found;

  async function findLocalModels(): Promise<void> {
    const count = (search?.count ?? 0) + 1;
    setSearch({ count });
    const servers = (await worker.findLocalModels().catch(report)) ?? [];
    setSearch({ count, found: servers.map((server) => server.preset) });
    if (servers[0]) setPreset(servers[0].preset);
  }

  return (
    <div className="screen">
      <p className="soft">{t('setupBody')}</p>
      <div className="stack">
        <Choices
          label={t('provider')}
          look="tiles"
          options={presets.map(({ label }) => ({ value: label, label }))}
          value={preset?.label}
          onChange={(chosen) => setPreset(presets.find(({ label }) => label === chosen))}
        />
        <Button className="button" onPress={findLocalModels}>
          {isSearching ? <LoaderCircle className="spinning" /> : <Radar />}
          {t('findLocal')}
        </Button>
        {search?.found && (
          <small role="status">
            {search.found.length > 0
              ? t('foundLocal', search.found.map(({ label }) => label).join(', '))
              : t('foundNoLocal')}
          </small>
        )}
      </div>
      {preset === BUILT_IN && <BuiltInForm isDownloaded={view.builtInModel === 'available'} />}
      {preset && preset !== BUILT_IN && (
        // Each provider gets a fresh form, so a key that was typed for one is never sent to another.
        <ServerForm
          key={`${preset.label} ${preset.local && search?.count}`}
          preset={preset}
          saved={saved && presetOf(saved).label === preset.label ? saved : undefined}
          keyedOrigins={view.keyedOrigins}
        />
      )}
    </div>
  );
}
