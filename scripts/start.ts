// Serves the practice site and runs `errand open` on it or, with no display, an example. Arguments are passed on.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { hasDisplay } from '../cli/browser/find-browser.ts';
import { startPracticeSite } from '../examples/practice-site/server.ts';

/** A fixed port keeps the site's grants and examples valid from one start to the next. */
const USUAL_PORT = 4680;
const EXAMPLE = 'examples/cheapest-product.json';

const site = await startPracticeSite(USUAL_PORT).catch(() => startPracticeSite());
const example = ['workflow', EXAMPLE, '--input', JSON.stringify({ site: site.url }), '--allow', site.url, '--headless'];
console.log(
  hasDisplay()
    ? `The practice site is at ${site.url}`
    : `There is no display, so ${EXAMPLE} runs on the practice site without a window. The side panel needs a desktop; docs/cli.md has what works here.`,
);

const command = hasDisplay() ? ['open', site.url] : example;
const errand = spawn(process.execPath, ['dist-cli/errand.js', ...command, ...process.argv.slice(2)], {
  stdio: 'inherit',
});
// Ctrl-C reaches both processes, and this one stays until the browser has closed.
process.on('SIGINT', () => errand.kill('SIGHUP'));
process.on('SIGTERM', () => errand.kill('SIGTERM'));
[process.exitCode] = await once(errand, 'exit');
site.close();
