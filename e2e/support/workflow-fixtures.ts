import { test as base, connectAgent } from './agent.ts';
import { killWorker } from './worker.ts';

export { expect } from '@playwright/test';

/** As if the worker had slept through the time that the workflow was due. */
export async function sleepThrough(context, page, workflowId, lateMs) {
  await page.evaluate(
    async ([id, dueAt]) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const db = await done(indexedDB.open('errand'));
      const store = db.transaction('workflows', 'readwrite').objectStore('workflows');
      await done(store.put({ ...(await done(store.get(id))), dueAt }));
      db.close();
    },
    [workflowId, Date.now() - lateMs],
  );
  await killWorker(page);
  return connectAgent(context, page);
}

export const test = base.extend({
  /** Saves and runs workflows as the panel does. Their approval cards are accepted, and they are deleted afterwards. */
  flows: async ({ agent, chrome, extensionPage }, use) => {
    agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : 'nobody');
    const save = async (file, workflowId) => (await agent.api.saveWorkflow({ file, workflowId })).id;
    const start = async (workflowId, input) =>
      (await agent.api.runWorkflow({ workflowId, input, tabId: agent.tabId })).conversationId;
    const run = async (workflow, input) =>
      agent.ending(await start(typeof workflow === 'string' ? workflow : await save(workflow), input));
    await use({ save, start, run });
    const { api } = await connectAgent(chrome, extensionPage);
    for (const { id } of await api.listWorkflows()) await api.deleteWorkflow({ workflowId: id });
    for (const { conversationId } of await api.listNotices()) await api.readConversation({ conversationId });
  },
});
