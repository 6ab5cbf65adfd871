import { panelMemoryKey } from '../../shared/panel-keys.ts';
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
  await panel.ask('Capital of France?');
  await panel.ending();
  await attach(panel, 'payslip.txt');
  const key = panelMemoryKey(await page.evaluate(async () => (await chrome.windows.getCurrent()).id), 'selection');
  await page.evaluate((key) => chrome.storage.session.set({ [key]: 'Net pay' }), key);
  await expect(chips(panel)).toHaveText(['Net pay', 'payslip.txt']);

  await panel.button('Edit and resend').click();
  await attach(panel, 'atlas.txt');
  await expect(chips(panel)).toHaveText(['atlas.txt']);
  await panel.ask('Capital of Peru?');
  await expect(panel.transcript).toContainText('Lima.');
  expect(model.requests[1].seen).toContain('atlas.txt');
  expect(model.requests[1].seen).not.toMatch(/payslip|Net pay/);
  await expect(chips(panel)).toHaveText(['Net pay', 'payslip.txt']);
});
