import './settings.css';
import { type ReactNode, useEffect } from 'react';
import { Button } from 'react-aria-components';
import { Settings } from '../../shared/settings.ts';
import { t } from '../i18n.ts';
import { modelName } from '../setup/providers.ts';
import { go, report, type ScreenProps, update, usePanel } from '../state/store.ts';
import { refreshSettings } from '../state/sync.ts';
import { worker } from '../state/worker.ts';
import { Choices } from '../ui/choices.tsx';
import { CountField } from '../ui/count-field.tsx';
import { Section } from '../ui/section.tsx';
import { Clients } from './clients.tsx';
import { Instructions } from './instructions.tsx';
import { Secrets } from './secrets.tsx';
import { SiteList } from './site-list.tsx';
import { StoredData } from './stored-data.tsx';
import { ToolSettings } from './tool-settings.tsx';

const MODES = [
  ['confirm-commits', 'mode_confirm_commits'],
  ['ask-every-time', 'mode_ask_every_time'],
  ['read-only', 'mode_read_only'],
  ['dont-ask', 'mode_dont_ask'],
] as const;

let lastSave = Promise.resolve();

/** Each change starts from the stored settings, which an earlier change or a run's card may have altered. */
function save(change: (settings: Settings) => Partial<Settings>): Promise<void> {
  lastSave = lastSave
    .then(async () => {
      const { settings } = await worker.getSettings();
      update({ view: await worker.saveSettings({ ...settings, ...change(settings) }) });
    })
    .catch(report);
  return lastSave;
}

/** The subject names a setting to start at. */
export default function SettingsScreen({ subject }: ScreenProps): ReactNode {
  const view = usePanel((state) => state.view);
  useEffect(() => {
    refreshSettings().catch(report);
  }, []);
  if (!view) return null;
  const { settings } = view;
  return (
    <div className="screen settings">
      <Section title={t('model')}>
        <div className="line item">
          <span className="clipped spacer">{modelName(settings.model)}</span>
          <Button className="button quiet" onPress={() => go('setup')}>
            {t('change')}
          </Button>
        </div>
      </Section>
      <Choices
        label={t('permissions')}
        look="rows"
        options={MODES.map(([value, key]) => ({ value, label: t(key), hint: t(`${key}_hint`) }))}
        value={settings.permissionMode}
        onChange={(permissionMode) => save(() => ({ permissionMode }))}
      />
      {(['alwaysSites', 'neverSites'] as const).map((list) => (
        <SiteList
          key={list}
          title={t(list)}
          sites={settings[list]}
          onChange={(change) => save((stored) => ({ [list]: change(stored[list]) }))}
        />
      ))}
      <Secrets secrets={view.secrets} />
      <Instructions settings={settings} onChange={save} />
      <CountField
        label={t('stepLimit')}
        hint={t('stepLimitHint')}
        autoFocus={subject === 'maxLoops'}
        minValue={1}
        maxValue={Settings.shape.maxLoops.unwrap().maxValue ?? undefined}
        value={settings.maxLoops}
        onChange={(maxLoops) => maxLoops && save(() => ({ maxLoops }))}
      />
      <Clients />
      <ToolSettings settings={settings} onChange={save} />
      <StoredData />
    </div>
  );
}
