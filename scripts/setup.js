// Installs whatever a fresh machine lacks. Plain JavaScript, because it runs before the packages are there.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Errand needs Node 20.19 or later, and this is ${process.versions.node}. Install it from nodejs.org.`);
  process.exit(1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts --loglevel=error', { stdio: 'inherit' });
}
execSync(`npx tsx scripts/install-programs.ts ${process.argv.slice(2).join(' ')}`, { stdio: 'inherit' });
