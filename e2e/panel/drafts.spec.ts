import { panelMemoryKey } from '../../shared/panel-keys.ts';
import { silence } from '../support/model.ts';
import { expect, test } from '../support/panel.ts';

const attach = ({ page }, name) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(name) });
const chips = ({ page }) => page.getByRole('list', { name: 'Sent with the message' }).getByRole('listitem');

test('an edit leaves the file and the selected text of the unsent message with that message', async ({
  panel,
  model,
}) => {
  const { page } = panel;
  model.script = ['Paris.', 'Lima.'];
  await panel.ask('Where is the Louvre?');
  await panel.ending();
  await attach(panel, 'payslip.txt');
  const key = panelMemoryKey(await page.evaluate(async () => (await chrome.windows.getCurrent()).id), 'selection');
  await page.evaluate((key) => chrome.storage.session.set({ [key]: 'Net pay' }), key);
  await expect(chips(panel)).toHaveText(['Net pay', 'payslip.txt']);

  await panel.button('Edit and resend').click();
  await attach(panel, 'atlas.txt');
  await expect(chips(panel)).toHaveText(['atlas.txt']);
  await panel.ask('Where is the Larco?');
  await expect(panel.transcript).toContainText('Lima.');
  expect(model.requests[1].seen).toContain('atlas.txt');
  expect(model.requests[1].seen).not.toMatch(/payslip|Net pay/);
  await expect(chips(panel)).toHaveText(['Net pay', 'payslip.txt']);
});

test('what is sent or attached while a message is on its way follows that message', async ({ panel, model, agent }) => {
  const { page, box } = panel;
  model.script = () => 'Noted.';
  // A large file takes a while to read. This one takes until the test says.
  await page.evaluate(() => {
    const { promise, resolve } = Promise.withResolvers();
    globalThis.finishReading = resolve;
    File.prototype.arrayBuffer = function () {
      return promise.then(() => Blob.prototype.arrayBuffer.call(this));
    };
  });
  await attach(panel, 'large.txt');
  for (const text of ['Sum this up', 'In French']) {
    await box.fill(text);
    await box.press('Enter');
  }
  await attach(panel, 'next.txt');
  await page.evaluate(() => globalThis.finishReading());
  await expect(page.locator('.user-message')).toHaveText(['Sum this upAttached: large.txt', 'In French']);
  await expect(chips(panel)).toHaveText(['next.txt']);
  expect(new Set(agent.events.map(({ conversationId }) => conversationId)).size).toBe(1);
});

test('a message that is refused gets its tabs and files back', async ({ panel, agent, site }) => {
  const tab = await agent.open(site.serve('<title>Gone</title>'));
  await panel.box.fill('Read @go');
  await panel.page.getByRole('option').click();
  await attach(panel, 'list.txt');
  await tab.close();
  await panel.box.press('Enter');
  await expect(panel.page.getByRole('alert')).toContainText('has closed');
  await expect(chips(panel)).toHaveText(['Gone', 'list.txt']);
});

test('the cursor stays where a tab was mentioned', async ({ panel, agent, site }) => {
  const { page, box } = panel;
  await agent.open(site.serve('<title>Kettles</title>'));
  await box.fill(' with this page');
  await box.press('Home');
  await page.keyboard.type('Compare @kett');
  await expect(page.getByRole('option')).toHaveCount(1);
  await page.keyboard.press('Enter');
  await page.keyboard.type('that');
  await expect(box).toHaveValue('Compare that with this page');
});

test('a dropped folder is not attached, and the way to grant one is named', async ({ panel }) => {
  const cdp = await panel.page.context().newCDPSession(panel.page);
  await expect(panel.button('Files')).toBeEnabled();
  const { x, y } = await panel.box.boundingBox();
  const data = { items: [], files: [import.meta.dirname], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await cdp.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 10, data });
  await expect(panel.page.getByRole('alert')).toContainText('choose “Let Errand read a folder”');
  await expect(chips(panel)).toHaveCount(0);
});

test('a button that goes when it is pressed leaves the keyboard in the box, where Escape stops the task', async ({
  panel,
  model,
  agent,
  site,
}) => {
  async function press(name) {
    await panel.button(name).press('Enter');
    await expect(panel.box).toBeFocused();
  }
  await agent.open(site.serve('Hello'));
  model.script = ['Paris.'];
  await attach(panel, 'a.txt');
  await press('Remove a.txt');
  await panel.ask('Where is the Louvre?');
  await press('Edit and resend');
  await press('Cancel the edit');
  const again = silence(model);
  await press('Answer again');
  await again;
  await panel.page.keyboard.press('Escape');
  const continued = silence(model);
  await press('Continue');
  await continued;
  await press('Take over');
});

test('a file goes without words, and an edit replaces it by one of the same name', async ({ panel, model }) => {
  model.script = ['What shall I do with it?', 'Done.'];
  await attach(panel, 'receipt.txt');
  await panel.box.press('Enter');
  await panel.ending();
  await expect(panel.page.getByRole('heading', { name: 'receipt.txt' })).toBeVisible();
  expect(model.requests[0].seen).toContain('"receipt.txt"');
  await panel.expectAccessible('file-alone');
  await panel.button('Edit and resend').click();
  await attach(panel, 'receipt.txt');
  await panel.ask('Use this copy');
  await expect(panel.page.locator('.user-message')).toHaveText(['Use this copyAttached: receipt.txt']);
});

test('a pasted document is sent whole, and shown in part until it is opened', async ({ panel, model }) => {
  model.script = ['It is a lease.'];
  await panel.ask(`What is this? ${'The tenant shall pay. '.repeat(100)}Signed, Ada`);
  await panel.ending();
  expect(model.requests[0].seen).toContain('Signed, Ada');
  await expect(panel.transcript).not.toContainText('Signed, Ada');
  await panel.expectAccessible('long-message');
  await panel.button('Show all').press('Enter');
  await expect(panel.transcript).toContainText('Signed, Ada');
});
