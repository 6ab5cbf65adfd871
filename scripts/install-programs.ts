// Installs a browser if there is none, and with `--tests` the programs that the tests start.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import which from 'which';
import { findBrowser } from '../cli/browser/find-browser.ts';

/** Debian's package for each program that a test starts on Linux. */
const TEST_PROGRAMS = { Xvfb: 'xvfb', xdotool: 'xdotool', openbox: 'openbox', ps: 'procps' };

function installDebianPackages(packages: string[]): void {
  if (!which.sync('apt-get', { nothrow: true })) throw new Error(`Install ${packages.join(', ')}, then try again.`);
  const apt = `${process.getuid?.() === 0 ? '' : 'sudo '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  execSync(`${apt} update && ${apt} install -y ${packages.join(' ')}`, { stdio: 'inherit' });
}

if (!findBrowser()) {
  try {
    execSync('npx playwright install chromium --no-shell --with-deps', { stdio: 'inherit' });
  } catch {
    console.error("Playwright's Chromium could not be installed, so the system's package is tried.");
    installDebianPackages(['chromium']);
  }
}

if (process.argv.includes('--tests') && process.platform === 'linux') {
  const missing = Object.entries(TEST_PROGRAMS).filter(([program]) => !which.sync(program, { nothrow: true }));
  if (missing.length > 0) installDebianPackages(missing.map(([, name]) => name));
}

// PHP's CGI build stands in for the web server that DokuWiki's package would otherwise bring.
if (process.argv.includes('--slow') && process.platform === 'linux' && !existsSync('/usr/share/dokuwiki/doku.php'))
  installDebianPackages(['--no-install-recommends', 'php-cli', 'php-cgi', 'dokuwiki']);
