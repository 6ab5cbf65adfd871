import { follow, killWorker } from './worker.ts';
import { test as base } from './workflow-fixtures.ts';
import { chain } from './workflows.ts';

export { expect } from '@playwright/test';

export const test = base.extend({
  /** An order that needs no confirmation, placed by a chat or a workflow whose worker the test kills. */
  job: async ({ agent, chrome, extensionPage, flows, site }, use) => {
    await use({
      /** Opens the page, and returns the function that starts the job and resolves to its conversation. */
      async prepare(kind, page, nodes) {
        await agent.open(site.serve(page));
        await agent.api.saveSettings({ permissionMode: 'dont-ask' });
        const workflowId = await flows.save(chain(nodes));
        return async () => (kind === 'chat' ? (await agent.send('Order')).conversationId : flows.start(workflowId));
      },
      killWorker: () => killWorker(extensionPage),
      /** Resolves to how the job ended under a new worker, with the kinds of question that it `asked`. */
      async follow(conversationId, answer) {
        const asked = [];
        const ending = await follow(chrome, extensionPage, conversationId, ({ kind }) => asked.push(kind) && answer());
        return { ...ending, asked };
      },
    });
  },
});
