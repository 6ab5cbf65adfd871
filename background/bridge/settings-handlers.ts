import type { Handlers } from '../../shared/rpc.ts';
import type { SettingsResults, SettingsView, settingsRequests } from '../../shared/settings-api.ts';
import { toSite } from '../../shared/sites.ts';
import { testModel } from '../agent/test-model.ts';
import { chosenModel, findLocalModels, listModels, saveModel } from '../models/catalog.ts';
import { builtInAvailability } from '../models/providers/chrome.ts';
import type { SessionManager } from '../models/session-manager.ts';
import { storedApiKeys, storedRecentModels, storedSecrets, storedSettings } from '../storage/settings.ts';

async function settingsView(): Promise<SettingsView> {
  const [settings, model, secrets, keys, builtInModel, recentModels] = await Promise.all([
    storedSettings.get(),
    chosenModel(),
    storedSecrets.get(),
    storedApiKeys.get(),
    builtInAvailability(),
    storedRecentModels.get(),
  ]);
  return {
    settings: { ...settings, model },
    secrets: secrets.map(({ name, site }) => ({ name, site })),
    keyedOrigins: Object.keys(keys),
    builtInModel,
    recentModels,
  };
}

export function settingsHandlers(sessions: SessionManager): Handlers<typeof settingsRequests, SettingsResults> {
  return {
    getSettings: settingsView,
    saveSettings: (changed) => storedSettings.update(({ model }) => ({ ...changed, model })).then(settingsView),
    saveSecret({ name, value, site }) {
      const secret = { name, value, site: toSite(site) };
      return storedSecrets.update((all) => [...all.filter((other) => other.name !== name), secret]).then(settingsView);
    },
    deleteSecret: ({ name }) =>
      storedSecrets.update((all) => all.filter((other) => other.name !== name)).then(settingsView),

    listModels: ({ endpoint, apiKey }) => listModels(endpoint, apiKey),
    findLocalModels,
    testModel: (choice) => testModel(sessions, choice),
    saveModel: ({ model, apiKey }) => saveModel(model, apiKey).then(settingsView),
  };
}
