import { readFileSync } from 'node:fs';
import { connectAgent } from '../support/agent.ts';
import { launch } from '../support/browser.ts';
import { expect, extensionPageIn, openPanel, test } from '../support/panel.ts';
import { chain, tool } from '../support/workflows.ts';

/** Runs in a page of the extension: every record of the stores, with a file's bytes as their hash. */
async function readStores(names) {
  const settled = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const db = await settled(indexedDB.open('errand'));
  const records = (
    await Promise.all(names.map((name) => settled(db.transaction(name).objectStore(name).getAll())))
  ).flat();
  db.close();
  for (const record of records.filter(({ blob }) => blob))
    record.blob = new Uint8Array(await crypto.subtle.digest('SHA-256', await record.blob.arrayBuffer())).toHex();
  return records;
}

/** Runs in a page of the extension. */
async function addPictures([conversationId, count]) {
  const db = await new Promise((resolve) =>
    indexedDB.open('errand').addEventListener('success', ({ target }) => resolve(target.result)),
  );
  const transaction = db.transaction('files', 'readwrite');
  for (let id = 0; id < count; id++) {
    const blob = new Blob([new Uint8Array(2 ** 20).fill(id)], { type: 'image/png' });
    transaction.objectStore('files').put({ id: `${id}`, conversationId, name: `${id}.png`, blob });
  }
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  db.close();
}

test('a backup with 100 MB of pictures brings back what Delete removed, and holds no secret', async ({ model }) => {
  test.setTimeout(240_000);
  const chrome = await launch();
  try {
    const page = await extensionPageIn(chrome);
    const agent = await connectAgent(chrome, page);
    await agent.api.saveModel({ model: model.config, apiKey: 'sk-heron' });
    await agent.api.saveSecret({ name: 'pin', site: 'shop.test', value: 'heron-42' });
    await agent.api.saveWorkflow({ file: chain([tool('sum', 'calculate', { expression: '1 + 1' })]) });
    model.script = ['你好'];
    await page.evaluate(addPictures, [(await agent.ask('Say hello')).conversationId, 100]);
    const stored = () => page.evaluate(readStores, ['conversations', 'entries', 'files', 'workflows']);
    const before = await stored();

    const panel = await openPanel(page);
    await panel.button('Settings').click();
    await panel.button('Export').scrollIntoViewIfNeeded();
    await panel.expectAccessible('settings-data');
    const [download] = await Promise.all([panel.page.waitForEvent('download'), panel.button('Export').click()]);
    const backup = await download.path();
    expect(readFileSync(backup).includes('heron')).toBe(false);

    await panel.button('Delete').click();
    await Promise.all([panel.page.waitForEvent('load'), panel.button('Delete for good').click()]);
    expect([await stored(), await agent.api.listWorkflows(), (await agent.api.getSettings()).secrets]).toEqual([
      [],
      [],
      [],
    ]);

    await panel.button('Back').click();
    await panel.button('Settings').click();
    const picker = panel.page.getByRole('region', { name: 'Your data' }).locator('input');
    await picker.setInputFiles({
      name: 'cut.jsonl',
      mimeType: 'text/plain',
      buffer: Buffer.from(`${readFileSync(backup, 'utf8').split('\n', 3).join('\n')}\n`),
    });
    await expect(panel.page.getByRole('alert')).toContainText('cut short');
    expect(await stored()).toEqual([]);

    await picker.setInputFiles(backup);
    await expect(panel.page.getByText('The backup was imported.')).toBeVisible({ timeout: 120_000 });
    await panel.expectAccessible('imported');
    expect(await stored()).toEqual(before);
    expect(await agent.api.listWorkflows()).toHaveLength(1);
  } finally {
    await chrome.close();
  }
});
