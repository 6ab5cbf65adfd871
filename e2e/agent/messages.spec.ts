// What goes with a message: the page in view, the files and the mentioned tabs.
import { expect, test } from '../support/agent.ts';
import { call } from '../support/model.ts';

test('a follow-up is about the tab that the task ended on, until the user goes to another page', async ({
  agent,
  model,
  site,
}) => {
  const page = await agent.open(site.serve('Kettles'));
  model.script = [call('new_page', { url: site.serve('Pans', '/pans') }), 'Opened.', 'Pans.', 'Pans.', 'Cups.'];
  const { conversationId } = await agent.ask('Open the pans');
  await agent.resume(conversationId);
  await agent.ask('What is there?', { conversationId });
  expect(model.requests.at(-1).news).toContain('Pans');
  await page.goto(site.serve('Cups', '/cups'));
  await agent.ask('And here?', { conversationId });
  expect(model.requests.at(-1).news).toContain('Cups');
});
