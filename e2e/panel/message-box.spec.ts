import { call } from '../support/model.ts';
import { expect, openPanel, test } from '../support/panel.ts';

/** The keys in session storage that say that a panel has kept what goes with its message. */
const marksOf = (extensionPage) =>
  extensionPage.evaluate(async () =>
    Object.entries(await chrome.storage.session.get()).flatMap(([key, mark]) =>
      key.endsWith(':enclosures') && mark ? key : [],
    ),
  );

const keptFilesOf = (extensionPage) =>
  extensionPage.evaluate(async () => {
    const settled = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const db = await settled(indexedDB.open('errand-drafts'));
    const kept = await settled(db.transaction('enclosures').objectStore('enclosures').getAll());
    db.close();
    return kept.flatMap(({ files }) => files.map(({ name }) => name));
  });

test('the menu at the box switches to an earlier model, or another of the server’s, by keyboard too', async ({
  panel,
  model,
  agent,
}) => {
  const { page, button, transcript } = panel;
  await agent.useModel({ model: 'larger' });
  await agent.useModel();
  model.listing = [{ id: 'scripted' }, { id: 'smaller' }];
  model.script = ['Sydney.', 'Canberra.', 'Yes.'];
  await panel.ask('Capital of Australia?');
  await panel.ending();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Capital of Australia?');
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await button('Change model: scripted').click();
  const choice = (name) => page.getByRole('menuitemradio', { name: `${name} ${new URL(model.config.baseUrl).host}` });
  await expect(choice('scripted')).toBeChecked();
  await expect(choice('smaller')).toBeVisible();
  await panel.expectAccessible('model-menu');
  await choice('larger').click();
  await expect(button('Change model: larger')).toBeFocused();
  await button('Answer again').click();
  await expect(transcript).toContainText('Canberra.');
  await expect(transcript).not.toContainText('Sydney.');
  expect(model.requests[1]).toMatchObject({ model: 'larger', seen: model.requests[0].seen });

  await button('Change model: larger').press('Enter');
  await expect(choice('smaller')).toBeVisible();
  await page.keyboard.press('Home');
  await page.keyboard.press('Enter');
  await expect(button('Change model: smaller')).toBeFocused();
  await panel.ask('Sure?');
  await panel.ending();
  expect(model.requests[2].model).toBe('smaller');

  model.listing = Array.from({ length: 40 }, (_, size) => ({ id: `Llama-${size}b` }));
  await button('Change model: smaller').press('Enter');
  const search = page.getByRole('searchbox', { name: 'Search models' });
  // The attribute follows the list late, and until then names an item that has gone.
  const expectActive = (text) =>
    expect
      .poll(() =>
        search.evaluate((box) => document.getElementById(box.getAttribute('aria-activedescendant'))?.textContent),
      )
      .toContain(text);
  await expect(search).toBeFocused();
  await expect(choice('smaller')).toBeInViewport();
  await page.keyboard.type('mistral');
  await expect(page.getByText('No model matches.')).toBeVisible();
  await expectActive('Set up a model');
  await panel.expectAccessible('model-search-empty');
  await page.keyboard.press('Control+A');
  await page.keyboard.type('llama 7b');
  await expect(page.getByRole('menuitemradio')).toHaveCount(4);
  await expectActive('Llama-7b');
  await panel.expectAccessible('model-search');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(button('Change model: Llama-17b')).toBeFocused();
});

test('an unsent message keeps its files and tabs through another screen, and through closing the panel', async ({
  panel,
  model,
  agent,
  site,
  extensionPage,
}) => {
  await agent.open(site.serve('<title>Kettles</title>Oak kettle', '/a', 'one.test'));
  await agent.open(site.serve('Here'));
  await panel.box.fill('Compare @kett');
  await panel.page.getByRole('option').click();
  await panel.page
    .locator('input[type=file]')
    .setInputFiles({ name: 'list.txt', mimeType: 'text/plain', buffer: Buffer.from('Slate kettle') });
  await panel.button('Settings').click();
  await panel.button('Back').click();
  await expect(panel.page.getByRole('listitem')).toHaveText(['Kettles', 'list.txt']);
  await panel.expectAccessible('enclosures');
  await expect.poll(() => marksOf(extensionPage)).toHaveLength(1);
  await expect.poll(() => keptFilesOf(extensionPage)).toEqual(['list.txt']);
  await panel.close();

  const reopened = await openPanel(extensionPage);
  await expect(reopened.page.getByRole('listitem')).toHaveText(['Kettles', 'list.txt']);
  await expect(reopened.box).toHaveValue('Compare ');
  model.script = [call('read_file', { path: 'list.txt' }), 'Compared.'];
  await reopened.box.press('Enter');
  await reopened.ending();
  expect(model.requests[1].seen).toMatch(/Oak kettle.*Slate kettle/s);
  await expect.poll(() => marksOf(extensionPage)).toEqual([]);
});

test('what an unsent message held is thrown away once the browser’s session is over', async ({
  panel,
  extensionPage,
}) => {
  await panel.page
    .locator('input[type=file]')
    .setInputFiles({ name: 'payslip.txt', mimeType: 'text/plain', buffer: Buffer.from('4471') });
  await expect.poll(() => marksOf(extensionPage)).toHaveLength(1);
  expect(await keptFilesOf(extensionPage)).toEqual(['payslip.txt']);
  await panel.close();
  await extensionPage.evaluate((keys) => chrome.storage.session.remove(keys), await marksOf(extensionPage));
  const reopened = await openPanel(extensionPage);
  await expect.poll(() => keptFilesOf(extensionPage)).toEqual([]);
  await expect(reopened.page.getByRole('listitem')).toHaveCount(0);
});

test('an edit replaces the message and what followed, and keeps its file and the draft', async ({ panel, model }) => {
  model.script = ['Paris.', 'Lima.', 'Santiago.'];
  await panel.ask('Capital of France?');
  await panel.ending();
  await panel.page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
  await panel.ask('And Peru?');
  await panel.ending();
  await panel.box.fill('Unsent');
  await panel.button('Edit and resend').last().press('Enter');
  await expect(panel.box).toHaveValue('And Peru?');
  await panel.expectAccessible('editing');
  await panel.box.press('Escape');
  await expect(panel.box).toHaveValue('Unsent');
  await panel.button('Edit and resend').last().click();
  await panel.ask('And Chile?');
  await expect(panel.transcript).toContainText('Santiago.');
  await expect(panel.transcript).not.toContainText(/Peru|Lima/);
  await expect(panel.box).toHaveValue('Unsent');
  expect(model.requests[2].seen).toMatch(/Paris.*Chile.*a\.txt/s);
  expect(model.requests[2].seen).not.toMatch(/Peru|Lima/);
});

test('an order is never erased: an edit follows it, and no other answer is offered', async ({
  panel,
  model,
  agent,
  site,
}) => {
  await agent.api.saveSettings({ permissionMode: 'dont-ask' });
  await agent.open(site.serve('<form method=post><button>Order</button></form>'));
  model.script = [call('click', { target: { name: 'Order' } }), 'Ordered.', 'It is ordered already.'];
  await panel.ask('Order tea');
  await panel.ending();
  await expect(panel.button('Answer again')).toHaveCount(0);
  await panel.button('Edit and resend').click();
  await expect(panel.page.getByText('Errand has acted since')).toBeVisible();
  await panel.ask('Order green tea');
  await expect(panel.transcript).toContainText('It is ordered already.');
  expect(model.requests[2].seen).toMatch(/Order tea.*Ordered\..*Order green tea/s);
});
