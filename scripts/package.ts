// Zips the built extension for the Chrome Web Store.
import { readFileSync, writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { globSync } from 'tinyglobby';

// The store refuses a manifest with a key.
const { key: _, ...manifest } = JSON.parse(readFileSync('dist/manifest.json', 'utf8'));
const files = Object.fromEntries(globSync('**', { cwd: 'dist' }).map((path) => [path, readFileSync(`dist/${path}`)]));
const name = `errand-${manifest.version}.zip`;
writeFileSync(name, zipSync({ ...files, 'manifest.json': strToU8(JSON.stringify(manifest, null, 2)) }, { level: 9 }));
console.log(name);
