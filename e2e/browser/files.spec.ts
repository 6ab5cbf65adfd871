import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import writeExcelFile from 'write-excel-file/node';
import { test as base, expect, HEADLESS } from '../support/cli.ts';
import { chain, tool } from '../support/workflows.ts';
import { by, uidOf } from './driver.ts';
import { pdfOf } from './pdf.ts';
import { measureImage } from './pixels.ts';

const BYTES = Buffer.from(Array.from({ length: 300_000 }, (_, index) => (index * 7) % 256));
const SEND = `<script>const send = async ([file]) => {
  await fetch('/upload?' + file.name + ' ' + file.type, { method: 'POST', body: file });
  document.body.append('Received');
}</script>`;

const test = base.extend({
  folder: async ({ home }, use) => {
    const folder = join(home, 'files');
    mkdirSync(join(folder, 'scans'), { recursive: true });
    writeFileSync(join(folder, 'scans/photo.png'), BYTES);
    writeFileSync(join(folder, 'notes.txt'), '\uFEFFFirst\r\nSecond');
    await use(folder);
  },
  uploads: async ({ site }, use) => {
    const uploads = [];
    site.serve(
      ({ url, body }, response) => response.end(`${uploads.push([decodeURI(url.split('?')[1]), body])}`),
      '/upload',
    );
    await use(uploads);
  },
  mcp: async ({ openMcp, folder }, use) =>
    use(await openMcp([...HEADLESS, '--allow', '*', '--yes', '--files', folder])),
});

const UPLOADERS = {
  'a visible input': '<input type=file aria-label=Photo onchange="send(this.files)">',
  'an input that is not drawn': '<input type=file hidden aria-label=Photo onchange="send(this.files)">',
  'the label of a hidden input': '<label>Photo<input type=file hidden onchange="send(this.files)"></label>',
  'a button that opens a chooser': `<button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => send(i.files); i.click()">Photo</button>`,
  'a drop zone':
    '<div ondragover="event.preventDefault()" ondrop="event.preventDefault(); send(event.dataTransfer.files)">Photo</div>',
};

test('a file arrives whole by every kind of uploader, and what takes no file says so @slow', async ({
  mcp: { call },
  site,
  uploads,
}) => {
  for (const [kind, html] of Object.entries(UPLOADERS)) {
    await call('navigate_page', { url: site.serve(html + SEND) });
    expect(await call('attach_file', { ...by('Photo'), paths: ['scans/photo.png'] }), kind).toContain('Received');
    expect(
      uploads.splice(0).map(([name, body]) => [name, body.equals(BYTES)]),
      kind,
    ).toEqual([['photo.png image/png', true]]);
  }
  const seen = await call('navigate_page', {
    url: site.serve(
      `<p>Words</p><input type=file accept=".pdf" aria-label=Form><input type=file hidden aria-label=Spare><script>ondragover = ondrop = (e) => e.preventDefault()</script>`,
    ),
  });
  await expect(call('attach_file', { ...by('Words'), paths: ['notes.txt'] })).rejects.toThrow('no sign of taking');
  await expect(call('attach_file', { uid: uidOf(seen, 'file'), paths: ['notes.txt'] })).rejects.toThrow(
    'takes only .pdf',
  );
  expect(await call('find', { text: '', role: 'file' })).toMatch(/file "Form"[\s\S]*file "Spare"/);
  expect(await call('click', by('Form'))).toContain('Use attach_file');
});

test('a workbook is read whole, with every sheet and its totals', async ({ mcp: { call }, folder }) => {
  const sheets = [
    {
      sheet: 'May',
      data: [
        ['Item', 'Cost'],
        ['Lamp, red', 5],
        ['Total', 5],
      ],
    },
    { sheet: 'Notes', data: [['Paid late']] },
  ];
  await writeExcelFile(sheets).toFile(join(folder, 'costs.xlsx'));
  const text = await call('read_file', { path: 'costs.xlsx' });
  expect(text).toContain('Sheet "May"\nItem,Cost\n"Lamp, red",5\nTotal,5');
  expect(text).toContain('Sheet "Notes"\nPaid late');
});

test('a workbook of thousands of rows is written and read @slow', async ({ mcp: { call } }) => {
  const rows = Array.from({ length: 6000 }, (_, n) => ({ n, a: n, b: n, c: n, name: `Item ${n}` }));
  await call('table', { action: 'add', rows });
  expect(await call('table', { action: 'export', file: 'many.xlsx' })).toContain('Saved 6000 rows');
  expect(await call('read_file', { path: 'many.xlsx' })).toContain('99,99,99,99,Item 99');
});

test('a picture is shown at a size that models take, and a damaged one is named', async ({
  mcp: { attempt, call },
  folder,
  chrome,
}) => {
  const page = await chrome.newPage();
  await page.setContent('<body style="margin:0;width:3136px;height:800px;background:red">');
  await page.screenshot({ path: join(folder, 'wide.jpg'), fullPage: true });
  const [, picture] = (await attempt('read_file', { path: 'wide.jpg' })).content;
  expect(await page.evaluate(measureImage, picture.data)).toMatchObject({ width: 1568, red: { x: 783.5 } });
  await page.close();
  await expect(call('read_file', { path: 'scans/photo.png' })).rejects.toThrow('photo.png is damaged');
});

test('only the files in the folder can be named, and saving overwrites none', async ({
  mcp: { call },
  folder,
  home,
}) => {
  writeFileSync(join(home, 'private.txt'), 'private');
  writeFileSync(join(folder, '.env'), 'private');
  writeFileSync(join(folder, 'big.bin'), Buffer.alloc(33 * 2 ** 20));
  writeFileSync(join(folder, 'lease.pdf'), await pdfOf([['Rent 700']]));
  symlinkSync(join(home, 'private.txt'), join(folder, 'link.txt'));
  symlinkSync(home, join(folder, 'up'));
  expect((await call('list_files')).match(/".*"/g)).toEqual([
    '"big.bin"',
    '"lease.pdf"',
    '"notes.txt"',
    '"scans/photo.png"',
  ]);
  for (const path of ['../private.txt', join(home, 'private.txt'), 'link.txt', 'up/private.txt', '.env'])
    await expect(call('read_file', { path }), path).rejects.toThrow('outside the granted files');
  await expect(call('read_file', { path: 'big.bin' })).rejects.toThrow('over the limit of 32 MB');
  expect(await call('read_file', { path: 'notes.txt' })).toContain('\nFirst\nSecond');
  expect(await call('read_file', { path: 'lease.pdf' })).toContain('Rent 700');
  expect(await call('save_file', { name: 'notes.txt', text: 'New' })).toContain('"notes (2).txt"');
  expect(['notes.txt', 'notes (2).txt'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual([
    '\uFEFFFirst\r\nSecond',
    'New',
  ]);
});

test('a download is reported once with its name and state, and is then a named file @slow', async ({
  mcp: { call },
  site,
  uploads,
}) => {
  const attachment = (name) => (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/csv', 'content-disposition': `attachment; filename=${name}` })
      .end(`of ${name}`);
  for (const name of ['report', 'posted', 'direct', 'window']) site.serve(attachment(`${name}.csv`), `/${name}`);
  await call('navigate_page', {
    url: site.serve(`<a href=/report>Report</a> <a href=/window target=_blank>Window</a><form method=post action=/posted><button>Post</button></form>
      <button onclick="const a = document.createElement('a'); a.href = window.URL.createObjectURL(new Blob(['made here'])); a.download = 'made.txt'; a.click(); window.URL.revokeObjectURL(a.href)">Make</button>
      <input type=file aria-label=File onchange="send(this.files)">${SEND}`),
  });
  const requestsFor = (wanted) => site.requests.filter(({ path }) => path === wanted).length;
  expect(await call('click', by('Report'))).toContain('"report.csv" is complete (13 bytes)');
  expect(requestsFor('/report')).toBe(1);
  expect(await call('click', by('Make'))).toMatch(/^(?![\s\S]*report\.csv)[\s\S]*"made.txt" is complete/);
  expect(await call('read_file', { path: 'made.txt' })).toContain('made here');
  await call('attach_file', { ...by('File'), paths: ['report.csv'] });
  expect(uploads.map(String)).toEqual(['report.csv text/csv,of report.csv']);
  expect(await call('click', by('Post'))).toContain('"posted.csv" is complete');
  await expect(call('read_file', { path: 'posted.csv' })).rejects.toThrow('cannot be asked for it again');
  expect(requestsFor('/posted')).toBe(1);
  expect(await call('navigate_page', { url: site.url('/direct') })).toContain('"direct.csv" is complete');
  expect(await call('click', by('Window'))).toContain('"window.csv" is complete');
});

test('each row of a batch names its file, and an upload needs a yes @slow', async ({
  errand,
  folder,
  home,
  site,
  uploads,
}) => {
  const url = site.serve(UPLOADERS['a visible input'] + SEND);
  const nodes = [
    tool('open', 'navigate_page', { url }),
    tool('up', 'attach_file', { ...by('Photo'), paths: ['{{input.file}}'] }),
  ];
  const [flow, rows] = [join(home, 'flow.json'), join(home, 'rows.csv')];
  writeFileSync(
    flow,
    JSON.stringify(chain(nodes, { inputs: { type: 'object', properties: { file: { type: 'string' } } } })),
  );
  writeFileSync(rows, 'file\nnotes.txt\nscans/photo.png\n');
  const flags = [...HEADLESS, '--allow', '*', '--files', folder];
  const refused = await errand(['workflow', flow, '--input', '{"file":"notes.txt"}', ...flags]).exited;
  expect([refused.code, uploads], refused.stderr).toEqual([3, []]);
  const { code, stderr } = await errand(['workflow', flow, '--rows', rows, '--yes', ...flags]).exited;
  expect([code, uploads.map(([name]) => name).sort()], stderr).toEqual([
    0,
    ['notes.txt text/plain', 'photo.png image/png'],
  ]);
});
