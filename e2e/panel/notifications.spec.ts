import { call, chunk, silence, sse } from '../support/model.ts';
import { drivePanel, expect, isPanel, test } from '../support/panel.ts';
import { chain, tool } from '../support/workflows.ts';

test('a task out of view tells when it needs the user and when it ends, and one in view does not', async ({
  panel,
  model,
  agent,
  extensionPage,
}) => {
  const isShown = (id) => extensionPage.evaluate(async (id) => id in (await chrome.notifications.getAll()), id);
  model.script = ['Seen.', call('ask_user', { question: 'Which?' })];
  const asked = silence(model);
  await panel.ask('In view');
  await panel.ending();
  const inView = agent.events[0].conversationId;

  const { conversationId } = await agent.send('Out of view');
  await expect.poll(() => isShown(conversationId)).toBe(true);
  expect(await isShown(inView)).toBe(false);
  const { runId, questionId } = await agent.event(({ type }) => type === 'question');
  await agent.api.answer({ runId, questionId, answer: { choice: 'reply', text: 'That' } });
  await expect.poll(() => isShown(conversationId)).toBe(false);
  (await asked).end(`${sse(chunk({ content: 'Done.' }, 'stop'))}data: [DONE]\n\n`);
  await expect.poll(() => isShown(conversationId)).toBe(true);
  await agent.api.readConversation({ conversationId });
  await expect.poll(() => isShown(conversationId)).toBe(false);
});

test('a click on a notification opens the panel on its conversation', async ({
  panel,
  model,
  agent,
  chrome: context,
  extensionPage,
}) => {
  const shown = () => extensionPage.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  await panel.close();
  model.script = ['Finished meanwhile.'];
  const { conversationId } = await agent.send('Out of view');
  await expect.poll(shown).toContain(conversationId);

  // The desktop draws notifications, so the test raises the click's event. A page's message brings the user's gesture.
  await context
    .serviceWorkers()
    .at(-1)
    .evaluate(() =>
      chrome.runtime.onMessage.addListener(function click(id) {
        chrome.runtime.onMessage.removeListener(click);
        chrome.notifications.onClicked.dispatch(id);
      }),
    );
  await extensionPage.evaluate((id) => chrome.runtime.sendMessage(id), conversationId);
  await expect.poll(() => context.pages().find(isPanel)).toBeDefined();
  await expect(drivePanel(context.pages().find(isPanel)).transcript).toContainText('Finished meanwhile.');
  await expect.poll(shown).not.toContain(conversationId);
});

test('a workflow and a batch that are out of view tell when they end', async ({ agent, extensionPage }) => {
  const shown = () => extensionPage.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  const inputs = { type: 'object', properties: { sum: { type: 'string' } } };
  const workflow = chain([tool('add', 'calculate', { expression: '{{input.sum}}' })], { inputs });
  const { id: workflowId } = await agent.api.saveWorkflow({ file: workflow });
  const runs = [
    await agent.api.runWorkflow({ workflowId, input: { sum: '1+1' } }),
    await agent.api.startBatch({ workflowId, plan: { table: { columns: ['sum'], rows: [{ sum: '1+1' }] } } }),
  ];
  await expect.poll(shown).toEqual(expect.arrayContaining(runs.map(({ conversationId }) => conversationId)));
});
