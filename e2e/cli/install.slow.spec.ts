import { execFileSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { test as base, expect, HEADLESS, modelFlags, startProgram } from '../support/cli.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const sh = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

const test = base.extend({
  /** The working tree as a fresh clone would have it. Building there leaves the `dist` that other tests use alone. */
  checkout: async ({ home }, use) => {
    const checkout = join(home, 'checkout');
    const files = sh(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
    for (const file of files.filter(Boolean)) cpSync(join(ROOT, file), join(checkout, file));
    await use(checkout);
  },
  /** Installs the package outside the checkout, and runs a task with it. */
  expectToWork: async ({ home, env, model, site }, use) => {
    await use(async (source) => {
      const project = join(home, "my project's folder");
      mkdirSync(project);
      writeFileSync(join(project, 'package.json'), '{}');
      sh(project, 'npm', 'install', '--prefer-offline', source);
      model.script = [({ seen }) => `The code is ${seen.match(/Code (\d+)/)[1]}.`];
      const args = ['run', 'Read the code', '--url', site.serve('Code 4711'), ...HEADLESS, ...modelFlags(model)];
      const { exited } = startProgram(join(project, 'node_modules/.bin/errand'), args, { env, cwd: project });
      expect(await exited).toMatchObject({ code: 0, stdout: 'The code is 4711.\n' });
    });
  },
});

test('installed from npm pack, errand completes a task; and the store’s zip is whole', async ({
  checkout,
  expectToWork,
}) => {
  sh(checkout, 'npm', 'ci', '--include=dev', '--ignore-scripts', '--prefer-offline');
  sh(checkout, 'npm', 'pack');
  await expectToWork(globSync(join(checkout, '*.tgz'))[0]);

  sh(checkout, 'npm', 'run', 'package');
  const zip = unzipSync(readFileSync(globSync(join(checkout, '*.zip'))[0]));
  const built = sh(join(checkout, 'dist'), 'find', '.', '-type', 'f').match(/(?<=^\.\/).+/gm);
  expect(Object.keys(zip).sort()).toEqual(built.sort());
  expect(JSON.parse(strFromU8(zip['manifest.json']))).not.toHaveProperty('key');
});

test('installed from a git URL, errand completes a task', async ({ checkout, expectToWork }) => {
  sh(checkout, 'git', 'init');
  sh(checkout, 'git', 'add', '.');
  sh(checkout, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Snapshot');
  await expectToWork(`git+${pathToFileURL(checkout)}`);
});
