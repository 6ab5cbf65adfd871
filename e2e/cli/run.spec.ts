import {
  test as base,
  ERRAND,
  expect,
  HEADLESS,
  killBrowserIn,
  modelFlags,
  processesOf,
  startProgram,
} from '../support/cli.ts';
import { call } from '../support/model.ts';

const FORM = '<form method=post action=/save><label>Name <input name=name></label><button>Save</button></form>';
const submit = call('fill_form', { elements: [{ target: { name: 'Name' }, value: 'Ada' }], submit: { name: 'Save' } });
const browsersIn = (home) => processesOf(`--user-data-dir=${home}`);
/** Resolves once the model has been asked, to the response that it has not written yet. */
const modelIsAsked = (model) => new Promise((raw) => model.script.push({ raw }));

const test = base.extend({
  run: async ({ errand, model, site }, use) => {
    site.serve('Saved', '/save');
    await use((task, flags = [], env = {}) => errand(['run', task, ...HEADLESS, ...modelFlags(model), ...flags], env));
  },
});

test('prints the answer on stdout and the steps on stderr, and leaves no browser', async ({
  run,
  model,
  site,
  home,
}) => {
  model.script = [submit, 'Ada is saved.'];
  const key = 'sk-from-the-environment';
  const result = await run('Save Ada', ['--url', site.serve(FORM), '--yes'], { ERRAND_API_KEY: key }).exited;
  expect(result).toMatchObject({ code: 0, stdout: 'Ada is saved.\n', stderr: expect.stringContaining('✓ fill_form') });
  expect(site.posted()).toEqual(['name=Ada']);
  expect(model.requests[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(browsersIn(home)).toEqual([]);
});

test('with nobody to ask, a confirmation exits 3 and nothing is sent', async ({ run, model, site }) => {
  model.script = [submit];
  const { code, stdout, stderr } = await run('Save Ada', ['--url', site.serve(FORM), '--json']).exited;
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 3, status: 'needs_user', output: null });
  expect(stderr).toContain('--yes');
  expect(site.posted()).toEqual([]);
});

test('neither the task’s text nor --yes grants a site, and --allow does', async ({ run, model, site }) => {
  const url = site.serve('Private', '/', 'bank.test');
  model.script = [call('navigate_page', { url }), call('navigate_page', { url }), 'Read.'];
  expect(await run(`Read ${url}`, ['--yes']).exited).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('--allow bank.test'),
  });
  expect(site.requests).toEqual([]);
  const { code, stdout } = await run(`Read ${url}`, ['--allow', 'bank.test', '--json']).exited;
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 0, status: 'done', output: 'Read.' });
});

test('the step limit exits 3, and a failed request 1 @slow', async ({ run, model }) => {
  model.script = [call('list_pages'), { status: 401, error: 'Incorrect API key' }];
  expect(await run('Go', ['--max-loops', '1']).exited).toMatchObject({ code: 3, stdout: '' });
  expect(await run('Go').exited).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^errand: .*key.*\n$/),
  });
});

test('text from a model cannot drive the terminal', async ({ run, model }) => {
  model.script = [{ text: 'Step\u001b[2J\r', ...call('list_pages') }, 'Title\u001b]0;owned\u0007\nend'];
  const { stdout, stderr } = await run('Go').exited;
  expect(stdout).toBe('Title]0;owned\nend\n');
  expect(stderr).toMatch(/^Step\[2J\n/);
});

test('Ctrl-C stops the run and closes the browser', async ({ run, model, home }) => {
  const asked = modelIsAsked(model);
  const { child, exited } = run('Wait', ['--json']);
  await asked;
  child.kill('SIGINT');
  const { code, stdout } = await exited;
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 130, status: 'stopped' });
  expect(browsersIn(home)).toEqual([]);
});

test('a command that is killed leaves no browser either', async ({ run, model, home }) => {
  const asked = modelIsAsked(model);
  const { child } = run('Wait');
  await asked;
  expect(browsersIn(home)).not.toEqual([]);
  child.kill('SIGKILL');
  await expect.poll(() => browsersIn(home)).toEqual([]);
});

test('a browser that dies mid-task gives one line and exit 1, and its profile works again @slow', async ({
  run,
  model,
  home,
}) => {
  const asked = modelIsAsked(model);
  const { exited } = run('Wait');
  await asked;
  killBrowserIn(home);
  expect(await exited).toMatchObject({ code: 1, stderr: expect.stringMatching(/^errand: The browser closed.*\n$/) });
  model.script = ['Back.'];
  expect(await run('Again').exited).toMatchObject({ code: 0, stdout: 'Back.\n' });
});

test('commands share one browser, which outlives the one that started it', async ({ run, model, home }) => {
  const firstAsked = modelIsAsked(model);
  const first = run('One');
  await firstAsked;
  const secondAsked = new Promise((asked) => model.script.push(() => new Promise(asked)));
  const second = run('Two');
  const reply = await secondAsked;
  first.child.kill('SIGINT');
  await first.exited;
  reply('Two is done.');
  expect(await second.exited).toMatchObject({ code: 0, stdout: 'Two is done.\n' });
  expect(browsersIn(home)).toEqual([]);
});

test('commands that start at the same moment all finish', async ({ run, model }) => {
  model.script = () => 'Done.';
  const results = await Promise.all(['One', 'Two', 'Three'].map((task) => run(task).exited));
  expect(results).toEqual(Array(3).fill({ code: 0, stdout: 'Done.\n', stderr: '' }));
});

if (process.platform === 'linux') {
  test('in a terminal, it asks its questions there, does not echo a secret, and says what it spent @slow', async ({
    model,
    site,
    env,
  }) => {
    site.serve('Saved', '/save');
    const usage = { prompt_tokens: 2000, completion_tokens: 10, cost: 0.004 };
    model.script = [call('ask_user', { question: 'Your PIN?', kind: 'secret' }), submit, { text: 'Saved.', usage }];
    const words = [
      process.execPath,
      ERRAND,
      'run',
      'Save Ada',
      '--url',
      site.serve(FORM),
      ...HEADLESS,
      ...modelFlags(model),
    ];
    const command = words.map((word) => `'${word}'`).join(' ');
    const { child, output, exited } = startProgram('script', ['-qec', command, '/dev/null'], { env });
    await expect.poll(() => output.stdout).toMatch(/Your PIN\?\s+> /);
    child.stdin.write('tulip-42\r');
    await expect.poll(() => output.stdout).toContain('[1] once');
    expect(output.stdout).toContain('Name: Ada');
    expect(site.posted()).toEqual([]);
    child.stdin.write('1\r');
    expect(await exited).toMatchObject({ code: 0, stdout: expect.not.stringContaining('tulip') });
    expect(site.posted()).toEqual(['name=Ada']);
    expect(output.stdout).toMatch(/Saved\.\s+[\d.]+ s · 2,010 tokens · \$0\.004\s+$/);
  });
}
