import readExcelFile from 'read-excel-file/node';
import { made } from '../support/factory.ts';
import { call, sendJson } from '../support/model.ts';
import { expect, test } from '../support/screens.ts';
import { serveMcp } from '../support/tools.ts';

const doubler = made('double', 'return input.n * 2;', {
  inputSchema: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
  tests: [{ input: { n: 2 }, output: 4 }],
});

test('a REST tool is added by form, tried, counted, disabled and removed @slow', async ({ screens, site, agent }) => {
  const { page, button, field } = screens;
  site.serve((_, response) => sendJson(response, 200, { state: 'shipped' }), '/orders/007');
  await button('Tools').click();
  await button('Add tools').click();
  await screens.tab('Web API');
  await field('Name').fill('get order');
  await field('Address').fill(`${site.url('/orders/')}{id}`);
  await button('Add').click();
  await expect(page.getByRole('alert')).toContainText('name: A name starts with a letter');
  await screens.expectAccessible('tools-add');
  await field('Name').fill('panel_order');
  await page.keyboard.press('Enter');

  await screens.row('panel_order').click();
  await field('id').fill('007');
  await page.keyboard.press('Enter');
  await expect(screens.region('Try it')).toContainText('shipped');
  await expect(screens.region('Statistics')).toContainText('Calls1');
  await screens.expectAccessible('tool');
  await screens.tab('JSON');
  await page.getByRole('textbox', { name: 'JSON' }).fill('{"id": "8"}');
  await button('Run').click();
  await expect(page.getByRole('alert')).toContainText('404');

  const listed = async () => (await agent.api.listTools()).tools.find(({ name }) => name === 'panel_order');
  await field('Enabled').press('Space');
  await expect.poll(listed).toMatchObject({ enabled: false });
  await button('Delete').click();
  await button('Delete for good').click();
  await expect.poll(listed).toBeUndefined();
});

test('an MCP server shows its error, connects, and loses a grant when a tool changes', async ({ screens, site }) => {
  const { page, button, field } = screens;
  let isDown = true;
  const server = serveMcp(
    site,
    [{ name: 'lookup', description: 'Finds a customer.' }],
    (_, response) => isDown && response.writeHead(500).end(),
  );
  await button('Tools').click();
  await button('Add tools').click();
  await page.getByRole('textbox', { name: 'JSON' }).fill(JSON.stringify({ mcpServers: { crm: { url: server.url } } }));
  await button('Add').click();
  const card = page.getByRole('article', { name: 'crm' });
  await expect(card).toContainText('Failed');
  await screens.expectAccessible('tools-server');
  isDown = false;
  await button('Connect').click();
  await expect(card).toContainText('Connected');

  await screens.row('crm__lookup').click();
  await button('Run').click();
  await button('Allow once').click();
  await expect(screens.region('Try it')).toContainText('Called.');
  await page.getByText('It only reads').click();
  await expect(page.getByLabel('It only reads')).toBeChecked();
  await button('Run').click();
  await expect.poll(() => server.calls).toHaveLength(2);

  server.tools[0].description = 'Deletes a customer.';
  await button('Back').click();
  await button('Connect').click();
  await screens.row('crm__lookup Changed').click();
  await expect(page.getByLabel('It only reads')).not.toBeChecked();
  await screens.expectAccessible('tool-changed');
  await button('Accept the new description').click();
  await expect(page.getByRole('alert')).toBeHidden();
  await expect(field('Enabled')).toBeChecked();
});

test('a file of many tools is imported and searched, and a broken one is named', async ({ screens, site }) => {
  const tools = Array.from({ length: 300 }, (_, n) => ({
    name: `report_${n}`,
    description: `Sales in region R${n}x.`,
  }));
  await screens.button('Tools').click();
  await screens.pick('tools.json', '{"rest": [');
  await expect(screens.page.getByRole('alert')).toContainText('tools.json: That is not valid JSON');
  await screens.pick(
    'tools.json',
    `\ufeff${JSON.stringify({ mcpServers: { shop: { url: serveMcp(site, tools).url } } })}`,
  );
  await expect(screens.region('From your MCP servers').getByRole('button')).toHaveCount(300);
  await screens.field('Search tools').fill('r271x SALES');
  await expect(screens.page.locator('.list-row')).toHaveText([/report_271/]);
  await screens.expectAccessible('tools-search');
});

test('a made tool is kept from its chat, edited, rolled back, exported and imported @slow', async ({
  screens,
  model,
}) => {
  const { page, button, field } = screens;
  model.script = [call('create_tool', doubler), call('double', { n: 21 }), 'It is 42.'];
  await screens.ask('Double 21');
  await screens.ending();
  await screens.expectAccessible('chat-made-tool');
  await button('Keep').click();
  await expect(button('Kept')).toBeVisible();
  await button('View double').click();
  await button('Edit').click();
  await field('Code').fill('function run(input) { return input.n * 3; }');
  await button('Test and save').click();
  await expect(page.getByRole('alert')).toContainText('double was not registered');
  await screens.expectAccessible('tool-edit');
  await field('Code').fill('function run(input) { return input.n ** 2; }');
  await button('Test and save').click();

  async function expectResult(result) {
    await field('n').fill('5');
    await button('Run').click();
    await expect(screens.region('Try it').locator('pre')).toHaveText(result);
  }
  await expectResult('25');
  await screens.unfold('Version 1');
  await button('Use version 1').click();
  await expect(page.getByText('Version 1, in use')).toBeVisible();
  await expectResult('10');
  await button('Export').scrollIntoViewIfNeeded();
  await screens.expectAccessible('tool-made');

  const { name, bytes } = await screens.download('Export');
  await button('Delete').click();
  await button('Delete for good').click();
  await expect(await screens.unfold('How making tools has gone')).toContainText(
    /Made successfully\d+%Average run time\d.*Timed out\d+%Reused\d+%/,
  );
  await expect(screens.row('double')).toBeHidden();
  await screens.pick(name, bytes);
  await expect(screens.row('double')).toBeVisible();
  await screens.expectAccessible('tools');
});

test('a task’s table is shown and exported, and its file is downloaded', async ({ screens, model }) => {
  const rows = [
    { item: '=SUM(A1)', code: '007' },
    { item: 'Zoë', code: '12' },
  ];
  model.script = [
    call('table', { action: 'add', name: 'prices', rows }),
    call('save_file', { name: 'note.txt', text: '你好' }),
    'Collected.',
  ];
  await screens.ask('Collect');
  await screens.ending();
  await expect(screens.page.getByRole('table', { name: 'prices' }).getByRole('cell')).toHaveText(
    rows.flatMap(Object.values),
  );
  await screens.expectAccessible('chat-table');
  expect(`${(await screens.download('Export as CSV')).bytes}`).toBe(
    '\ufeffitem,code\r\n"\'=SUM(A1)",007\r\nZoë,12\r\n',
  );
  expect(JSON.parse((await screens.download('Export as JSON')).bytes)).toEqual(rows);
  const [{ data }] = await readExcelFile((await screens.download('Export as XLSX')).bytes);
  expect(data.slice(1)).toEqual(rows.map(Object.values));
  expect(await screens.download('Save note.txt')).toEqual({ name: 'note.txt', bytes: Buffer.from('你好') });
});

test('rows that were extracted from a page are shown as a table', async ({ screens, agent, model, site }) => {
  await agent.open(
    site.serve('<table><tr><th>Item<th>Price<tr><td>Mug<td>4<tr><td>Bowl<td>6<tr><td>Tray<td>9</table>'),
  );
  model.script = [call('extract', { fields: ['item', 'price'] }), 'Read.'];
  await screens.ask('Put this page’s items in a table');
  await expect(screens.page.getByRole('cell')).toHaveText(['Mug', '4', 'Bowl', '6', 'Tray', '9']);
});

test('the factory and the limits are set, and a limit out of range is refused', async ({ screens, agent }) => {
  const { page, button, field } = screens;
  const stored = async () => (await agent.api.getSettings()).settings;
  await button('Settings').click();
  await screens.tab('Template');
  await screens.unfold('Advanced');
  await field('Memory (MB)').fill('4');
  await field('fetch').uncheck();
  await field('Most connections').fill('3');
  await button('Save').click();
  await expect(page.getByRole('alert')).toContainText('sandbox.memoryMb');
  await field('Memory (MB)').fill('64');
  await screens.expectAccessible('settings-advanced');
  await page.keyboard.press('Enter');
  await page.getByText('Let Errand write').click();
  await expect.poll(stored).toMatchObject({
    factory: { enabled: false, strategy: 'template' },
    sandbox: { memoryMb: 64, timeoutMs: 5000, allowedAPIs: ['console', 'JSON', 'Math', 'Date'] },
    toolKinds: { mcp: { maxConnections: 3 } },
  });
});

test('each of Errand’s own tools is listed in plain words, and can be found by them', async ({ screens, agent }) => {
  const { page } = screens;
  await screens.button('Tools').click();
  await expect(screens.row('Look at page')).toContainText("Sees the page's text and controls.");
  const own = (await agent.api.listTools()).tools.filter(({ kind }) => /built-in|state/.test(kind));
  const listed = await page.locator('.list-row').allTextContents();
  const raw = own.filter(({ name, description }) =>
    listed.some((row) => row.startsWith(name) || row.includes(description)),
  );
  expect(raw.map(({ name }) => name)).toEqual([]);
  await screens.expectAccessible('tools-own');
  await page.getByRole('searchbox').fill('slowness');
  await screens.row('Analyse trace').click();
  await expect(await screens.unfold('What the model is told')).toContainText('performance_analyze_insight');
  await screens.expectAccessible('tool-own');
});
