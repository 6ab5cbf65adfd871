import { build, type InlineConfig, type Rolldown } from 'vite';

/** A module and all that it imports, as one script. */
export async function classicScript(entry: string, config?: InlineConfig): Promise<string> {
  const [built] = (await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    ...config,
    build: {
      write: false,
      target: 'esnext',
      lib: { entry, name: 'errand', formats: ['iife'] },
      rolldownOptions: { output: { strict: true } },
    },
  })) as [Rolldown.RolldownOutput];
  return built.output[0].code;
}
