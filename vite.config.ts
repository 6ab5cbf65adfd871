import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crx, type ManifestV3Export } from '@crxjs/vite-plugin';
import { defineConfig, type Plugin } from 'vite';
import manifest from './manifest.json' with { type: 'json' };
import { makeWorkerClassic } from './scripts/classic-worker.ts';
import { sandboxPlugin } from './scripts/sandbox-plugin.ts';

/** Kept out of manifest.json, where crxjs would build the page as a module. */
const SANDBOX = { pages: ['sandbox/frame.html'] };

/** crxjs offers injected scripts to every site, which would let any page detect the extension. */
const finishManifest: Plugin = {
  name: 'finish-manifest',
  enforce: 'post',
  async writeBundle({ dir = 'dist' }) {
    const path = join(dir, 'manifest.json');
    const { web_accessible_resources: _, ...built } = JSON.parse(await readFile(path, 'utf8'));
    const { service_worker } = built.background;
    await makeWorkerClassic(dir, service_worker);
    await writeFile(path, JSON.stringify({ ...built, background: { service_worker }, sandbox: SANDBOX }, null, 2));
  },
};

export default defineConfig({
  plugins: [crx({ manifest: manifest as ManifestV3Export }), sandboxPlugin, finishManifest],
  logLevel: 'warn',
  resolve: { alias: [{ find: /^fflate$/, replacement: join(import.meta.dirname, 'shared/sheets/zip-in-place.ts') }] },
  build: {
    target: 'chrome140',
    modulePreload: false,
    chunkSizeWarningLimit: 2000,
    // React libraries mark their modules "use client", which means nothing here.
    rolldownOptions: { input: ['sandbox/offscreen.html'], checks: { moduleLevelDirective: false } },
  },
});
