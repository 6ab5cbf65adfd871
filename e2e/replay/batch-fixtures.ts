import { test as base } from '../support/workflow-fixtures.ts';

export { expect } from '@playwright/test';

export const test = base.extend({
  /** Runs a batch of the CRM's workflow to its end. A model could heal a row, so the one that is set does nothing. */
  runBatch: async ({ agent, crm, flows, model }, use) => {
    model.script = () => 'Nothing here means that.';
    agent.answer = () => 'allow';
    let workflowId: string;
    await use(async (plan) => {
      workflowId ??= await flows.save(crm.workflow);
      const { conversationId } = await agent.api.startBatch({ workflowId, plan });
      const ending = await agent.ending(conversationId);
      const statuses = async () => (await agent.api.readBatch({ conversationId })).rows.map(({ status }) => status);
      return { ...ending, statuses };
    });
  },
});

export const insert = ({ workflow }, node, after, before) => {
  workflow.nodes.push(node);
  workflow.edges.find(({ from }) => from === after).to = node.id;
  workflow.edges.push({ from: node.id, to: before });
};
