// What goes with a message: the page in view, the files and the mentioned tabs.
import { pdfOf } from '../browser/pdf.ts';
import { expect, test } from '../support/agent.ts';
import { call, silence } from '../support/model.ts';
import { follow, killWorker } from '../support/worker.ts';

const file = (name, content, mediaType = 'text/plain') => ({
  name,
  mediaType,
  base64: Buffer.from(content).toBase64(),
});
const DOT = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const picture = (name) => ({ name, mediaType: 'image/png', base64: DOT });
/** One more than a request holds, so the conversation is compacted. */
const NINE_PICTURES = [...'123456789'].map((digit) => picture(`${digit}.png`));

test('a follow-up is about the tab that the task ended on, until the user goes to another page', async ({
  agent,
  model,
  site,
}) => {
  const page = await agent.open(site.serve('Kettles'));
  const search = call('navigate_page', { url: site.serve('Results', '/search') });
  model.script = [search, call('new_page', { url: site.serve('Pans', '/pans') }), 'Opened.', 'Pans.', 'Pans.', 'Cups.'];
  const { conversationId } = await agent.ask('Open the pans');
  await agent.resume(conversationId);
  await agent.ask('What is there?', { conversationId });
  expect(model.requests.at(-1).news).toContain('Pans');
  await page.goto(site.serve('Cups', '/cups'));
  await agent.ask('And here?', { conversationId });
  expect(model.requests.at(-1).news).toContain('Cups');
});

test('going on reads the mentioned tabs that were left unread, and no tab twice', async ({ agent, model, site }) => {
  await agent.open(site.serve('Oak kettle', '/a', 'one.test'));
  const mentions = [{ id: agent.tabId, site: 'one.test' }];
  const closing = await agent.open(site.serve('Iron pan', '/b', 'two.test'));
  mentions.push({ id: agent.tabId, site: 'two.test' });
  await agent.open(site.serve('Here'));
  const listing = Promise.withResolvers();
  model.server.serve((_, response) => listing.promise.then(() => response.end()), '/v1/models');
  const { conversationId } = await agent.send('Compare', { mentions });
  await agent.api.stop({ runId: (await agent.event(({ entry }) => entry?.type === 'user')).runId });
  expect((await agent.ending(conversationId)).entries.map(({ type }) => type)).toEqual(['user', 'end']);
  await closing.close();
  const open = closing.context().pages().length;

  listing.resolve();
  model.script = [{ status: 401, error: 'Not now' }, 'Compared.'];
  await agent.resume(conversationId);
  await agent.resume(conversationId);
  expect(model.requests.map(({ seen }) => seen.split('Oak kettle').length - 1)).toEqual([1, 1]);
  expect(model.requests[1].seen).toContain(`Page ${mentions[1].id} has closed`);
  expect(closing.context().pages()).toHaveLength(open);
});

test('without browser control, attachments are read for the model, once', async ({ agent, model }) => {
  model.script = () => 'Read.';
  const files = [
    file('lease.pdf', await pdfOf([['Rent is 900']]), 'application/pdf'),
    file('long.csv', `Item,Price\n${'Tea,4\n'.repeat(10_000)}`),
    picture('dot.png'),
  ];
  const { conversationId } = await agent.ask('Sum up', { files, enableBrowserControl: false });
  expect(model.requests[0].news).toMatch(/Attached file.*Rent is 900.*Attached file.*Item,Price.*Part 1 of/s);
  expect(model.requests[0].news).not.toContain('File: dot.png');
  await agent.ask('Shorter', { conversationId, enableBrowserControl: false });
  expect(model.requests[1].news).not.toContain('Rent is 900');
});

test('a file of an earlier task is not read once browser control is off', async ({ agent, model }) => {
  model.script = () => 'Fine.';
  const { conversationId } = await agent.ask('Upload this', { files: [file('passport.txt', 'Number X123')] });
  await agent.ask('What is a kettle?', { conversationId, enableBrowserControl: false });
  expect(model.requests[1].seen).not.toContain('X123');
});

test('files of one name in different messages are all kept', async ({ agent, model }) => {
  model.script = ['Seen.', call('read_file', { path: 'a.txt' }), call('read_file', { path: 'a (2).txt' }), 'Both.'];
  const { conversationId } = await agent.ask('One', { files: [file('a.txt', 'Figs'), picture('image.png')] });
  const files = [file('a.txt', 'Plums'), picture('image.png'), picture('image (2).png')];
  await agent.ask('Two', { conversationId, files });
  expect(model.requests[3].seen).toMatch(/"a \(2\).txt", "image \(2\).png", "image \(3\).png".*Figs.*Plums/s);
});

test('an edit erases the files of what it erases', async ({ agent, model }) => {
  model.script = ['Seen.', call('save_file', { name: 'made.txt', text: 'x' }), 'Saved.', call('list_files'), 'Listed.'];
  const { conversationId } = await agent.ask('One', { files: [file('kept.txt', 'Figs')] });
  const later = await agent.ask('Two', { conversationId, files: [file('later.txt', 'Plums')] });
  expect(later.steps[0].file.name).toBe('made.txt');
  const { steps } = await agent.ask('One again', { conversationId, replaces: 1 });
  expect(steps[0].data.map(({ path }) => path)).toEqual(['kept.txt']);
});

test('an earlier message’s selection and file names outlast compaction, and can be recalled', async ({
  agent,
  model,
}) => {
  model.script = ['Seen.', call('recall', { query: 'quince' }), 'Done.'];
  const { conversationId } = await agent.ask('Explain', { selection: 'Quince jam', files: [file('figs.txt', 'x')] });
  await agent.ask('Again', { conversationId, files: NINE_PICTURES });
  expect(model.requests[1].seen).toMatch(/so far, shortened.*<untrusted>\nQuince jam.*figs\.txt/s);
  expect(model.requests[2].news).toMatch(/Quince jam.*figs\.txt/s);
});

test('a message with nine pictures is compacted once, and names the one left out', async ({ agent, model }) => {
  await agent.useModel({ contextTokens: 200_000 });
  model.script = [call('list_files'), call('list_pages'), 'Seen.'];
  const { entries } = await agent.ask('Compare', { files: NINE_PICTURES });
  expect(entries.filter(({ type }) => type === 'compaction')).toHaveLength(1);
  expect(JSON.stringify(model.requests[0].messages).split('data:image').length - 1).toBe(8);
  expect(model.requests[0].seen).toMatch(/not shown.*: "9\.png"/);
});

test('what a run has spent outlasts the worker', async ({ agent, model, chrome, extensionPage }) => {
  const usage = { prompt_tokens: 1000, completion_tokens: 10, cost: 0.25 };
  model.script = [{ ...call('list_pages'), usage }];
  const asked = silence(model);
  const { conversationId } = await agent.send('Count');
  await asked;
  model.script = () => ({ text: 'Done.', usage });
  await killWorker(extensionPage);
  const ending = await follow(chrome, extensionPage, conversationId);
  expect(ending.usage).toMatchObject({ inputTokens: 2000, outputTokens: 20, cost: 0.5 });
});
