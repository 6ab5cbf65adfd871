import { readCells } from '../../shared/sheets/read.ts';
import { call } from '../support/model.ts';
import { test as base, expect } from '../support/workflow-fixtures.ts';

export { expect };

export const submit = (values, name) =>
  call('fill_form', {
    elements: Object.entries(values).map(([field, value]) => ({ target: { name: field }, value })),
    submit: { name },
  });

export const test = base.extend({
  /** Does a task with the scripted model, and saves it. The model has no turns left after that. */
  learn: async ({ agent, flows, model }, use) =>
    use(async (url, task, script, options) => {
      agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : 'once');
      await agent.open(url);
      model.script = script;
      const { conversationId, status, text } = await agent.ask(task, options);
      expect(status, text).toBe('done');
      const draft = await agent.api.draftWorkflow({ conversationId });
      model.requests.length = 0;
      return {
        ...draft,
        id: await flows.save(draft.workflow),
        tools: draft.workflow.nodes.flatMap(({ config }) => config.toolName ?? []),
      };
    }),

  /** Resolves to the rows' statuses. */
  runRows: async ({ agent }, use) =>
    use(async (workflowId, csv) => {
      agent.answer = () => 'allow';
      const { conversationId } = await agent.api.startBatch({ workflowId, plan: { table: readCells(csv) } });
      await agent.ending(conversationId);
      return (await agent.api.readBatch({ conversationId })).rows.map(({ status }) => status);
    }),
});
