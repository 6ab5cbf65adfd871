import { readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import writeExcelFile from 'write-excel-file/node';
import { expect, HEADLESS, killBrowserIn, modelFlags, test } from '../support/cli.ts';

const GRANTS = ['--allow', 'app.test', '--yes', ...HEADLESS];

test('a task saved with --save runs over a workbook, in parallel, with no model', async ({
  crm,
  errand,
  home,
  model,
}) => {
  const [saved, rows, out] = ['add.json', 'people.xlsx', 'out.csv'].map((name) => join(home, name));
  model.script = crm.script('Ada', 'ada@example.com');
  expect(
    (
      await errand([
        'run',
        'Add Ada, ada@example.com',
        '--url',
        crm.url,
        '--save',
        saved,
        ...modelFlags(model),
        ...GRANTS,
      ]).exited
    ).code,
  ).toBe(0);

  await writeExcelFile([
    ['Our contacts'],
    [],
    ['E-mail', 'NAME', 'Code'],
    ['z@example.com', '=Zoë', '007'],
    ['b@example.com', 'Bo', 7],
  ]).toFile(rows);
  expect(
    (await errand(['workflow', saved, '--rows', rows, '--parallel', '2', '--out', out, ...GRANTS]).exited).code,
  ).toBe(0);
  const referenceOf = (name) => `C-${1001 + crm.names().indexOf(name)}`;
  expect(readFileSync(out, 'utf8').trim().split('\r\n')).toEqual([
    'E-mail,NAME,Code,status,error,output',
    `z@example.com,"'=Zoë",007,done,,${referenceOf('=Zoë')}`,
    `b@example.com,Bo,7,done,,${referenceOf('Bo')}`,
  ]);
});

test('a batch whose browser died goes on only with --resume, which leaves the unknown row alone', async ({
  crm,
  errand,
  home,
}) => {
  const [file, rows, out] = ['add.json', 'people.csv', 'out.json'].map((name) => join(home, name));
  writeFileSync(file, JSON.stringify(crm.workflow));
  writeFileSync(rows, 'name\nAda\nBo\nCy\n');
  crm.onSubmit = ({ name }) => void (name === 'Bo' && killBrowserIn(home));
  const run = (...flags) => errand(['workflow', file, '--rows', rows, '--out', out, ...GRANTS, ...flags]).exited;
  const statuses = () => JSON.parse(readFileSync(out, 'utf8')).map(({ status }) => status);

  expect([(await run()).code, statuses()]).toEqual([1, ['done', 'unknown', 'pending']]);
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('--resume') });
  expect([(await run('--resume')).code, statuses()]).toEqual([3, ['done', 'unknown', 'done']]);
  expect(crm.names()).toEqual(['Ada', 'Bo', 'Cy']);
});

test('--resume sends no row again, from a file with a new name or for a workflow with a new input @slow', async ({
  crm,
  errand,
  home,
}) => {
  const [file, rows, copy] = ['add.json', 'people.csv', 'fixed.csv'].map((name) => join(home, name));
  writeFileSync(file, JSON.stringify(crm.workflow));
  writeFileSync(rows, 'name\nAda\n');
  const run = (...flags) => errand(['workflow', file, '--rows', ...flags, ...GRANTS]).exited;
  // A script may pass it every time, the first included.
  expect((await run(rows, '--resume')).code).toBe(0);

  for (const path of [rows, copy]) writeFileSync(path, 'name\nAda\nBo\n');
  expect(await run(copy, '--resume')).toMatchObject({ code: 2, stderr: expect.stringContaining('no batch to resume') });
  crm.workflow.inputs.properties.team = { type: 'string', default: 'Red' };
  writeFileSync(file, JSON.stringify(crm.workflow));
  expect([(await run(rows, '--resume')).code, crm.names()]).toEqual([0, ['Ada', 'Bo']]);
});

test('--out keeps a private file private, and never replaces the rows under another name', async ({
  crm,
  errand,
  home,
}) => {
  const [file, rows, link, out] = ['add.json', 'people.csv', 'link.csv', 'out.csv'].map((name) => join(home, name));
  writeFileSync(file, JSON.stringify(crm.workflow));
  writeFileSync(rows, 'name\nAda\n');
  writeFileSync(out, '', { mode: 0o600 });
  symlinkSync(rows, link);
  const run = (from, to) => errand(['workflow', file, '--rows', from, '--out', to, ...GRANTS]).exited;

  expect([(await run(link, rows)).code, readFileSync(rows, 'utf8')]).toEqual([2, 'name\nAda\n']);
  expect([(await run(rows, out)).code, statSync(out).mode & 0o777]).toEqual([0, 0o600]);
  expect(readFileSync(out, 'utf8')).toContain('Ada,done');
});

test('with no model, a step that is gone stops the run and is named @slow', async ({ crm, errand, home }) => {
  crm.form = '<label>Company <input></label>';
  writeFileSync(join(home, 'add.json'), JSON.stringify(crm.workflow));
  const { code, stderr } = await errand(['workflow', join(home, 'add.json'), '--input', '{"name": "Ada"}', ...GRANTS])
    .exited;
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/✓ take_screenshot.*errand: Node "name".*Nothing matches/s),
  ]);
});
