// Zips the built extension for the Chrome Web Store.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';

// The store refuses a manifest with a key.
const { key: _, ...manifest } = JSON.parse(readFileSync('dist/manifest.json', 'utf8'));
const paths = globSync('**/*.*', { cwd: 'dist' }).map((path) => path.replaceAll('\\', '/'));
const files = Object.fromEntries(paths.map((path) => [path, readFileSync(`dist/${path}`)]));
const name = `errand-${manifest.version}.zip`;
writeFileSync(name, zipSync({ ...files, 'manifest.json': strToU8(JSON.stringify(manifest, null, 2)) }, { level: 9 }));
console.log(name);
