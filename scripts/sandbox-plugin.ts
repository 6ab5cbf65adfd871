import type { Plugin } from 'vite';
import { classicScript } from './classic-script.ts';

const FRAME_HTML = '<!doctype html><meta charset="utf-8"><script src="frame.js"></script>';

/** QuickJS finds its wasm by its own URL, which a blob worker lacks, and which would have Vite inline the wasm. */
const withoutOwnUrl: Plugin = {
  name: 'without-own-url',
  enforce: 'pre',
  transform: (code) => code.replaceAll('import.meta.url', '"https://sandbox.invalid/"'),
};

/** Only the one QuickJS build that is used may be bundled, and its wasm is handed in when the worker starts. */
const WITH_QUICKJS = {
  resolve: { alias: { 'quickjs-emscripten': 'quickjs-emscripten-core' } },
  plugins: [withoutOwnUrl],
};

/** A sandboxed page has no origin, so it cannot load modules: it and its worker are built as classic scripts. */
export const sandboxPlugin: Plugin = {
  name: 'sandbox',
  async generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'sandbox/frame.html', source: FRAME_HTML });
    for (const name of ['frame', 'worker']) {
      this.emitFile({
        type: 'asset',
        fileName: `sandbox/${name}.js`,
        source: await classicScript(`sandbox/${name}.ts`, WITH_QUICKJS),
      });
    }
  },
};
