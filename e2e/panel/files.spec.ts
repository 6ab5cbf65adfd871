import { call } from '../support/model.ts';
import { expect, test } from '../support/panel.ts';

test('files that are picked, pasted and dropped reach the model by name, and can be read', async ({
  agent,
  model,
  panel,
}) => {
  const { page, box, button, transcript } = panel;
  await agent.useModel({ vision: true });
  await button('Files').click();
  await panel.expectAccessible('files-menu');
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: 'Attach files' }).click();
  await (await choosing).setFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Buy figs') });
  await expect(button('Remove notes.txt')).toBeVisible();
  await box.evaluate(async (target) => {
    const canvas = new OffscreenCanvas(4000, 100);
    Object.assign(canvas.getContext('2d'), { fillStyle: 'teal' }).fillRect(0, 0, 4000, 100);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'image.png', { type: 'image/png' }));
    target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await expect(button('Remove image.png')).toBeVisible();
  await expect(page.locator('.chips img')).toHaveJSProperty('naturalWidth', 4000);
  await panel.expectAccessible('files-attached');
  await box.evaluate((target) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['x'], 'spare.csv'));
    target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await button('Remove spare.csv').click();

  model.script = [call('read_file', { path: 'notes.txt' }), ({ news }) => `It says: ${/Buy \w+/.exec(news)}`];
  await box.fill('What do my notes say?');
  await box.press('Enter');
  await expect(transcript).toContainText('It says: Buy figs');
  await expect(transcript).toContainText('Attached: notes.txt');
  await expect(transcript.getByRole('img', { name: 'image.png' })).toHaveJSProperty('naturalWidth', 1568);
  await panel.expectAccessible('files-sent');
  expect(model.requests[0].seen).toContain('attach_file: "notes.txt", "image.png"]');
  const [, picture] = /data:image\/png;base64,([^"]+)/.exec(JSON.stringify(model.requests[0].messages));
  expect(Buffer.from(picture, 'base64').readUInt32BE(16)).toBe(1568);
  await expect(button('Remove notes.txt')).toBeHidden();
});

test("a granted folder is read by the user's tasks, not by a client's, until it is taken back", async ({
  agent,
  model,
  openClient,
  panel,
}) => {
  // No test can operate the system's own picker, so this stands in with a folder of the browser's private disk.
  await panel.page.evaluate(() => {
    window.showDirectoryPicker = async () => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('Receipts', { create: true });
      const file = await (await folder.getFileHandle('may.txt', { create: true })).createWritable();
      await file.write('Paid 40');
      await file.close();
      return folder;
    };
  });
  await panel.button('Files').click();
  await panel.page.getByRole('menuitem', { name: 'Let Errand read a folder' }).click();
  await expect(panel.button('Remove Receipts')).toBeVisible();
  const read = async () => {
    model.script = [call('list_files'), call('read_file', { path: 'may.txt' }), 'Read.', 'Read.'];
    return (await agent.ask('Read May')).steps.map(({ text }) => text).join();
  };
  expect(await read()).toMatch(/"may.txt" \(7 bytes\).*Paid 40/s);
  await expect((await openClient()).call('read_file', { path: 'may.txt' })).rejects.toThrow('There is no file');
  await panel.button('Remove Receipts').click();
  await expect(panel.button('Remove Receipts')).toBeHidden();
  expect(await read()).toContain('There is no file');
});
