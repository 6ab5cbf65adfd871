// Serves the practice site and runs `errand open` on it. Arguments are passed on to that command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { hasDisplay } from '../cli/browser/find-browser.ts';
import { startPracticeSite } from '../examples/practice-site/server.ts';

/** A fixed port keeps the site's grants and examples valid from one start to the next. */
const USUAL_PORT = 4680;

const site = await startPracticeSite(USUAL_PORT).catch(() => startPracticeSite());
const flags = process.argv.slice(2);
console.log(`The practice site is at ${site.url}`);
if (!hasDisplay()) {
  flags.push('--headless');
  console.log(`There is no display, so the browser runs without a window. From another terminal, try:
  node dist-cli/errand.js run "Which product is the cheapest?" --url ${site.url}/products --provider ollama --model NAME`);
}

const errand = spawn(process.execPath, ['dist-cli/errand.js', 'open', site.url, ...flags], { stdio: 'inherit' });
// Ctrl-C reaches both processes, and this one stays until the browser has closed.
process.on('SIGINT', () => errand.kill('SIGHUP'));
process.on('SIGTERM', () => errand.kill('SIGTERM'));
[process.exitCode] = await once(errand, 'exit');
site.close();
