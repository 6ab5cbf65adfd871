import { defineConfig } from 'vite';

/** The command is bundled with its libraries: it starts sooner, and installs nothing beside itself. */
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node26',
    outDir: 'dist-cli',
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: ['cli/errand.ts', 'cli/browser/keeper.ts', 'cli/bridge/host.ts'],
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
