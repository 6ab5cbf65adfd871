import { writeFile } from 'node:fs/promises';
import writeExcelFile from 'write-excel-file/node';
import { addGuest, guestBook } from '../support/guest-book.ts';
import { expect, test } from '../support/screens.ts';
import { chain, node, tool } from '../support/workflows.ts';

async function pasteRows(screens, cells) {
  await screens.button('Run for each row').click();
  await screens.field('Or paste cells').fill(cells);
  await screens.button('Use these cells').click();
}

test('a workbook is mapped, rehearsed, paused, resumed and exported', async ({ screens, site }) => {
  const { page, button, field } = screens;
  const book = guestBook(site);
  const held = [];
  book.answer = (name) => (name === 'Bo' ? new Promise((release) => held.push(release)) : 'Welcome');
  await screens.openWorkflow(addGuest(book.url));
  await button('Run for each row').click();
  await screens.pick('guests.xlsx', 'Not a workbook');
  await expect(page.getByRole('alert')).toContainText('guests.xlsx: It is not an .xlsx workbook');
  await screens.expectAccessible('batch-pick');
  const lines = [
    ['Code', 'Visitor'],
    ['007', 'Zoë'],
    ['008', 'Bo'],
    ['009', 'Cy'],
  ];
  await screens.pick('guests.xlsx', await writeExcelFile(lines).toBuffer());
  await button('Start').click();
  await expect(page.getByRole('alert')).toContainText('No column is named for an input');
  await field('name', screens.region('The column of each input')).selectOption('Visitor');
  await expect(page.getByRole('alert')).toBeHidden();
  await expect(screens.region('Starting allows these sites and steps')).toContainText(
    /app.test.*Fill “Name” with ‹name›.*Click “Add”/s,
  );
  await screens.expectAccessible('batch-plan');
  await button('Start').click();
  await expect(page.getByRole('table', { name: 'What every row would send' }).getByRole('cell')).toHaveText([
    'Zoë',
    'Bo',
    'Cy',
  ]);
  expect(book.names).toEqual([]);
  await screens.expectAccessible('batch-rehearsal');
  await button('Run all rows').click();
  await expect.poll(() => book.names).toEqual(['Zoë', 'Bo']);
  await button('Pause').click();
  await expect(button('Pausing…')).toBeVisible();
  held.pop()('Welcome');
  await expect(button('Resume')).toBeVisible();
  await expect(page.getByRole('article')).toHaveText([/Done/, /Done/, /To do/]);
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', '2');
  await button('Resume').click();
  await expect(button('Done 3')).toBeVisible();
  expect(book.names).toEqual(['Zoë', 'Bo', 'Cy']);
  expect(`${(await screens.download('Export as CSV')).bytes}`).toBe(
    '\ufeffCode,Visitor,status,error\r\n007,Zoë,done,\r\n008,Bo,done,\r\n009,Cy,done,\r\n',
  );
});

test('failed rows are retried, unknown ones settled, and sent ones skipped the next time', async ({
  screens,
  site,
  addTools,
}) => {
  const { page, button, field } = screens;
  const book = guestBook(site);
  const troubled = new Set(['Bo', 'Cy', 'Di']);
  site.serve(
    ({ url }, response) => response.writeHead(url.endsWith('Bo') && troubled.delete('Bo') ? 404 : 200).end('Fine'),
    '/check',
  );
  site.serve((request, response) => {
    const name = new URLSearchParams(`${request.body}`).get('name');
    book.names.push(name);
    response.writeHead(303, { location: troubled.delete(name) ? '/' : '/add/done' }).end();
  }, '/add');
  site.serve('Welcome', '/add/done');
  await addTools({ rest: [{ name: 'vet', url: site.url('/check') }] });
  await screens.openWorkflow(addGuest(book.url, tool('vet', 'vet', { name: '{{input.name}}' })));
  await pasteRows(screens, 'Name\tNote\nAl\t\nBo\t\nCy\t\nDi\t');
  await field('Skip rows already sent, known by').selectOption('Name');
  await button('Start').click();
  await button('Run all rows').click();
  await expect(button('Retry failed rows')).toBeVisible();
  await expect(page.getByRole('article')).toHaveText([/Done/, /Failed.*404/, /Unknown/, /Unknown/]);
  await screens.expectAccessible('batch');
  await button('Unknown 2').click();
  await expect(page.getByRole('article')).toHaveText([/Cy/, /Di/]);
  await button('It happened').first().click();
  await page.getByRole('article', { name: 'Row 4' }).getByRole('button', { name: 'It did not' }).click();
  await expect(button('To do 1')).toBeVisible();
  await button('Retry failed rows').click();
  await expect(button('Done 4')).toBeVisible();
  expect(book.names).toEqual(['Al', 'Cy', 'Di', 'Bo', 'Di']);

  await button('Open workflow').click();
  await pasteRows(screens, 'Name\nCy\nEd');
  await field('Tabs at once').fill('2');
  await button('Start').click();
  await button('Run all rows').click();
  await expect(button('Done 2')).toBeVisible();
  expect(book.names.slice(5)).toEqual(['Ed']);
});

test('a column names the files to upload, a missing one is reported first, and a failed row shows its page', async ({
  screens,
  model,
  site,
}) => {
  const { page, button } = screens;
  const uploads = [];
  const url = site.serve(`<form method="post" action="/add" enctype="multipart/form-data">
    <label>Photo <input type="file" name="photo" accept=".txt"></label><button>Add</button></form>`);
  site.serve(({ body }, response) => response.end(`Welcome ${uploads.push(/Face of \w+/.exec(body)[0])}`), '/add');
  // No test can operate the system's own picker, so this stands in with a folder of the browser's private disk.
  await page.evaluate(() => {
    window.showDirectoryPicker = async () => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('Photos', { create: true });
      for (const name of ['al.txt', 'bo.txt', 'cy.bin']) {
        const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await file.write(`Face of ${name}`);
        await file.close();
      }
      return folder;
    };
  });
  const steps = [
    tool('open', 'navigate_page', { url }),
    tool('photo', 'attach_file', { target: { name: 'Photo' }, paths: '{{input.photo}}' }),
    tool('add', 'click', { target: { name: 'Add' } }, { commit: true, check: { text: 'Welcome' } }),
  ];
  await screens.openWorkflow(
    chain(steps, { name: 'Add photo', inputs: { properties: { photo: { type: 'string' } } } }),
  );
  await pasteRows(screens, 'Photo\nal.txt\nnobody.txt');
  await button('Start').click();
  await expect(page.getByRole('alert')).toContainText('there is no file "al.txt"');
  await button('Let Errand read a folder').click();
  await expect(button('Photos')).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
  await button('Start').click();
  await expect(page.getByRole('alert')).toHaveText(/^Row 3: there is no file "nobody.txt".*Nothing was run/);
  await screens.expectAccessible('batch-upload');
  await button('Change').click();
  await screens.field('Or paste cells').fill('Photo\nal.txt\ncy.bin\nbo.txt');
  await button('Use these cells').click();
  await button('Start').click();
  await button('Run all rows').click();
  await expect(button('Retry failed rows')).toBeVisible();
  await expect(page.getByRole('article')).toHaveText([/Done/, /Failed.*takes only .txt/, /Done/]);
  await expect(page.getByRole('article', { name: 'Row 2' }).getByRole('img', { name: 'Screenshot' })).toBeVisible();
  expect([uploads, model.requests]).toEqual([['Face of al', 'Face of bo'], []]);
  await screens.expectAccessible('batch-failed-row');
  await button('Remove Photos').click();
  await expect(button('Remove Photos')).toBeHidden();
});

test('10,000 dropped rows are all within reach, and only those in view are drawn', async ({
  screens,
  site,
}, testInfo) => {
  const { page, button } = screens;
  const book = guestBook(site);
  await screens.openWorkflow(addGuest(book.url));
  await button('Run for each row').click();
  const path = testInfo.outputPath('guests.csv');
  await writeFile(path, `Name;Room\n${Array.from({ length: 10_000 }, (_, n) => `Guest ${n + 1};${n}`).join('\n')}`);
  const { x, y } = await page.getByText('Drop a CSV').boundingBox();
  const cdp = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await cdp.send('Input.dispatchDragEvent', {
      type,
      x,
      y,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
  await button('Start').click();
  const table = page.getByRole('table', { name: 'What every row would send' });
  await expect(table).toHaveAttribute('aria-rowcount', '10001');
  await table.press('End');
  await expect(table.getByText('Guest 10000')).toBeInViewport();
  await button('Cancel').click();
  await expect(button('Resume')).toBeVisible();
  await expect(async () => {
    await screens.region('Rows').press('End');
    await expect(page.getByRole('article', { name: 'Row 10000' })).toBeInViewport({ timeout: 1000 });
  }).toPass();
  expect(await page.getByRole('article').count()).toBeLessThan(100);
  expect(book.names).toEqual([]);
  await screens.expectAccessible('batch-large');
});

test('a batch shows its time, tokens and cost, over all its runs', async ({ screens, model, agent }) => {
  const usage = { prompt_tokens: 1000, completion_tokens: 0, cost: 0.25 };
  model.script = [
    { text: 'Hi', usage },
    { status: 400, error: 'Not now' },
    { text: 'Hi', usage },
  ];
  const inputs = { type: 'object', properties: { name: { type: 'string' } } };
  await screens.openWorkflow(chain([node('greet', 'LLM', { prompt: 'Greet {{input.name}}' })], { inputs }));
  await pasteRows(screens, 'name\nAl\nBo');
  await screens.button('Start').click();
  await expect(screens.page.locator('.batch')).toContainText('1K tokens · $0.25');
  await screens.expectAccessible('batch-spent');
  await screens.button('Retry failed rows').click();
  await expect(screens.page.locator('.batch')).toContainText(/Done · .*2K tokens · \$0\.50/);
  const [first, second] = agent.events.filter(({ entry }) => entry?.type === 'end').map(({ entry }) => entry.ms);
  expect(second).toBeGreaterThan(first);
});
