// What the panel can ask about settings, secrets and models.
import { z } from 'zod';
import type { ModelInfo, ModelReport, Preset } from './models.ts';
import { Endpoint, ModelConfig, Secret, Settings } from './settings.ts';

/** Left out, the key that is stored for the same server is used. Stored keys never come back to the panel. */
const apiKey = z.string().trim().optional();

export const settingsRequests = {
  getSettings: z.void(),
  saveSettings: Settings.omit({ model: true }),
  saveSecret: Secret,
  deleteSecret: Secret.pick({ name: true }),

  listModels: z.object({ endpoint: Endpoint, apiKey }),
  findLocalModels: z.void(),
  testModel: z.object({ model: ModelConfig, apiKey }),
  saveModel: z.object({ model: ModelConfig, apiKey }),
};

export interface SettingsView {
  /** With no model chosen, `model` is Chrome's built-in one if that is available. */
  settings: Settings;
  secrets: Omit<Secret, 'value'>[];
  /** Those that were chosen before, latest first. */
  recentModels: ModelConfig[];
  /** The origins that have a stored key. */
  keyedOrigins: string[];
  builtInModel: 'unavailable' | 'downloadable' | 'downloading' | 'available';
}

export interface SettingsResults {
  getSettings: SettingsView;
  saveSettings: SettingsView;
  saveSecret: SettingsView;
  deleteSecret: SettingsView;
  listModels: ModelInfo[];
  findLocalModels: { preset: Preset; models: ModelInfo[] }[];
  testModel: ModelReport;
  saveModel: SettingsView;
}
