// Each file in databases/ is what one released schema version wrote. Add one for each new version, and edit none.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectAgent, expect, test } from '../support/agent.ts';
import { launch } from '../support/browser.ts';
import { extensionPageIn } from '../support/panel.ts';
import { killWorker } from '../support/worker.ts';

const FOLDER = join(import.meta.dirname, 'databases');

/** Runs in a page of the extension. The worker's own request to open waits in line behind these two. */
async function replaceDatabase({ version, stores }) {
  indexedDB.deleteDatabase('errand');
  const request = indexedDB.open('errand', version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, indexes, records } of stores) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const { key, value } of records) store.add(value, keyPath ? undefined : key);
    }
  };
  request.onsuccess = () => request.result.close();
}

for (const file of readdirSync(FOLDER)) {
  test(`the database in ${file} opens whole, and its chat and workflow go on`, async ({ model }) => {
    const database = JSON.parse(readFileSync(join(FOLDER, file), 'utf8'));
    const stored = (store) => database.stores.find(({ name }) => name === store).records.map(({ value }) => value);
    const chrome = await launch();
    try {
      const page = await extensionPageIn(chrome);
      await page.evaluate(replaceDatabase, database);
      await killWorker(page);
      const agent = await connectAgent(chrome, page);
      const read = stored('conversations').map(({ id }) => agent.api.readConversation({ conversationId: id }));
      expect((await Promise.all(read)).flat()).toMatchObject(stored('entries'));
      expect((await agent.api.getSettings()).secrets).toEqual([{ name: 'pin', site: 'shop.test' }]);

      await agent.api.saveModel({ model: model.config });
      model.script = [({ seen }) => seen.match(/It is 42/)[0]];
      const { conversationId } = stored('entries').find(({ type }) => type === 'assistant');
      expect((await agent.ask('Say that again', { conversationId })).entries.at(-2).text).toBe('It is 42');
      const run = await agent.api.runWorkflow({ workflowId: stored('workflows')[0].id });
      expect((await agent.ending(run.conversationId)).status).toBe('done');
    } finally {
      await chrome.close();
    }
  });
}
