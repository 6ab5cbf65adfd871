import { hash } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { classicScript } from './classic-script.ts';

/** Rewrites the worker that crxjs built as one classic script, which Chrome wakes a third sooner than modules. */
export async function makeWorkerClassic(dir: string, loader: string): Promise<void> {
  const path = join(dir, loader);
  const [, entry = ''] = (await readFile(path, 'utf8')).split("'");
  const code = await classicScript(path);
  // `errand` tells one build from another by the loader's text.
  const name = `assets/worker-${hash('sha256', code).slice(0, 8)}.js`;
  await writeFile(join(dir, name), code);
  await writeFile(path, `importScripts('${name}');\n`);
  await rm(join(dir, entry));
}
