import { Check, ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  Autocomplete,
  Button,
  Input,
  Menu,
  MenuItem,
  MenuSection,
  MenuTrigger,
  Popover,
  SearchField,
  Separator,
} from 'react-aria-components';
import { baseUrlOf } from '../../shared/models.ts';
import type { ModelConfig } from '../../shared/settings.ts';
import type { SettingsView } from '../../shared/settings-api.ts';
import { t } from '../i18n.ts';
import { modelName, serverName } from '../setup/providers.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, report, update, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';

/** A longer list gets a search box. */
const MOST_UNSEARCHED = 12;

const keyOf = (model: ModelConfig): string => `${baseUrlOf(model)} ${model.model}`;

export function ModelMenu(): ReactNode {
  const view = usePanel((state) => state.view);
  if (!view) return null;
  const name = modelName(view.settings.model);
  return (
    <MenuTrigger>
      <Button className="button quiet model-name" aria-label={t('changeModel', name)}>
        <span className="clipped">{name}</span>
        <ChevronDown />
      </Button>
      <Popover className="popover models" placement="top end" offset={4}>
        <Models view={view} />
      </Popover>
    </MenuTrigger>
  );
}

/** A server that lists nothing just now still leaves the models that were used before. */
async function othersOnServerOf({ provider, baseUrl }: ModelConfig): Promise<ModelConfig[]> {
  const listed = await worker.listModels({ endpoint: { provider, baseUrl } }).catch(() => []);
  return listed.map(({ id }) => ({ provider, baseUrl, model: id, toolCalls: 'auto' }));
}

/** The menu opens upwards, so the server's list, which comes late, goes on top and moves nothing under the pointer. */
function Models({ view: { settings, recentModels } }: { view: SettingsView }): ReactNode {
  const { model: current } = settings;
  const [listed = []] = useLoaded(() => current && othersOnServerOf(current), []);
  const used = [...recentModels.toReversed(), current ?? []].flat();
  const unused = listed.filter((model) => !used.some((other) => keyOf(other) === keyOf(model)));
  const [query, setQuery] = useState('');
  const isSearchable = listed.length > MOST_UNSEARCHED;
  const words = query.toLowerCase().split(/\s+/);
  // In a list that scrolls, the models that were used must be the ones in view.
  const shown = (isSearchable ? [...used.toReversed(), ...unused] : [...unused, ...used]).filter((model) =>
    words.every((word) => `${modelName(model)} ${serverName(model)}`.toLowerCase().includes(word)),
  );
  const menu = (
    <Menu autoFocus={isSearchable ? false : undefined}>
      <MenuSection aria-label={t('model')} selectionMode="single" selectedKeys={current ? [keyOf(current)] : []}>
        {shown.map((model) => (
          <MenuItem
            key={keyOf(model)}
            id={keyOf(model)}
            textValue={modelName(model)}
            onAction={() => worker.saveModel({ model }).then((view) => update({ view }), report)}
          >
            <span className="clipped spacer">{modelName(model)}</span>
            <small className="clipped">{serverName(model)}</small>
            <Check />
          </MenuItem>
        ))}
      </MenuSection>
      {current && shown.length > 0 && <Separator />}
      <MenuItem id="setup" onAction={() => go('setup')}>
        {t('setUpModel')}
      </MenuItem>
    </Menu>
  );
  if (!isSearchable) return menu;
  return (
    <Autocomplete inputValue={query} onInputChange={setQuery}>
      <SearchField className="field" aria-label={t('searchModels')} autoFocus>
        <Input placeholder={t('searchModels')} spellCheck="false" />
      </SearchField>
      <small role="status">{shown.length === 0 && t('noModelMatch')}</small>
      {menu}
    </Autocomplete>
  );
}
