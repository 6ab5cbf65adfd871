// Installs whatever a fresh machine lacks. Plain JavaScript, so that a Node that is too old can say so.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`Errand needs Node 26 or later, and this is ${process.versions.node}. Install it from nodejs.org.`);
  process.exit(1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts --loglevel=error', { stdio: 'inherit' });
}
execSync(`node scripts/install-programs.ts ${process.argv.slice(2).join(' ')}`, { stdio: 'inherit' });
