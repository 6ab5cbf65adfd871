// Which providers there are, where a user's choice points, and which models it has.
import { ValidationError } from '../../shared/errors.ts';
import { BUILT_IN_MODEL, baseUrlOf, type ModelInfo, PRESETS, type Preset } from '../../shared/models.ts';
import type { Endpoint, ModelConfig } from '../../shared/settings.ts';
import { storedApiKeys, storedRecentModels, storedSettings } from '../storage/settings.ts';
import { explain } from './model-error.ts';
import type { Provider, Server } from './provider.ts';
import { builtInAvailability } from './providers/chrome.ts';

const RECENT_MODELS = 4;

/** A service worker has no `import()`. The bundler runs a required module at its first use, which spares each start. */
export function providerOf({ provider }: Endpoint): Provider {
  return (require('./providers/index.ts') as typeof import('./providers/index.ts')).providers[provider];
}

/** With no key given, the one stored for the same origin is used. */
export async function serverOf(endpoint: Endpoint, givenKey?: string): Promise<Server> {
  if (endpoint.provider === 'chrome') return { baseUrl: location.origin, apiKey: '' };
  const baseUrl = baseUrlOf(endpoint);
  if (!baseUrl) {
    throw new ValidationError(
      `The base URL must be an http(s) address, such as http://localhost:8080/v1, not "${endpoint.baseUrl ?? ''}".`,
    );
  }
  const apiKey = givenKey?.trim() || (await storedApiKeys.get())[new URL(baseUrl).origin] || '';
  if (/[^ -~]/.test(apiKey)) throw new ValidationError('The API key has a character that no key has. Copy it again.');
  return { baseUrl, apiKey };
}

export async function listModels(endpoint: Endpoint, apiKey?: string): Promise<ModelInfo[]> {
  const server = await serverOf(endpoint, apiKey);
  return providerOf(endpoint)
    .listModels(server)
    .catch((error: unknown) => {
      throw explain(error, server);
    });
}

export async function findLocalModels(): Promise<{ preset: Preset; models: ModelInfo[] }[]> {
  const local = PRESETS.filter((preset) => preset.local);
  const found = await Promise.all(
    local.map(async (preset) => ({ preset, models: await listModels(preset).catch(() => []) })),
  );
  return found.filter(({ models }) => models.length > 0);
}

/** The user's choice, or else Chrome's built-in model where it is ready. */
export async function chosenModel(): Promise<ModelConfig | undefined> {
  const { model } = await storedSettings.get();
  if (model || (await builtInAvailability()) !== 'available') return model;
  return { provider: 'chrome', model: BUILT_IN_MODEL, toolCalls: 'json' };
}

export async function saveModel(model: ModelConfig, givenKey?: string): Promise<void> {
  const { baseUrl, apiKey } = await serverOf(model, givenKey);
  if (apiKey) await storedApiKeys.update((keys) => ({ ...keys, [new URL(baseUrl).origin]: apiKey }));
  const { model: before = [] } = await storedSettings.get();
  await storedSettings.update((settings) => ({ ...settings, model }));
  const isOther = (other: ModelConfig): boolean => other.model !== model.model || baseUrlOf(other) !== baseUrlOf(model);
  await storedRecentModels.update((recent) => [before, recent].flat().filter(isOther).slice(0, RECENT_MODELS));
}
