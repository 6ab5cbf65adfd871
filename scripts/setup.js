// Installs whatever a fresh machine lacks. Plain JavaScript, because it runs before the packages are there.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  execSync('npm ci --ignore-scripts', { stdio: 'inherit' });
}
execSync(`npx tsx scripts/install-programs.ts ${process.argv.slice(2).join(' ')}`, { stdio: 'inherit' });
