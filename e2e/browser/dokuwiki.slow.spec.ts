import { readFileSync } from 'node:fs';
import { startDokuWiki } from '../support/dokuwiki.ts';
import { call, uidIn } from '../support/model.ts';
import { test as base, expect } from '../support/workflow-fixtures.ts';

const PASSWORD = 'marker-wiki-password';
const PICTURE = readFileSync(`${import.meta.dirname}/../../public/icons/128.png`);

const test = base.extend({
  wiki: async ({ agent, flows: _ }, use) => {
    const wiki = await startDokuWiki(PASSWORD);
    agent.answer = ({ kind }) => (kind === 'workflow' ? 'allow' : 'once');
    await agent.api.saveSecret({ name: 'wiki', value: PASSWORD, site: wiki.url });
    await agent.open(wiki.url);
    await use(wiki);
    wiki.close();
  },
});

const click =
  (pattern) =>
  ({ seen }) =>
    call('click', { uid: uidIn(seen, pattern) });
const submit =
  (values, button) =>
  ({ news }) =>
    call('fill_form', {
      elements: values.map(([pattern, value]) => ({ uid: uidIn(news, pattern), value })),
      submit: uidIn(news, button),
    });

const LOG_IN = [
  click(/^Log In/),
  submit(
    [
      [/^textbox Username/, 'ada'],
      [/Password/, '{{secret:wiki}}'],
    ],
    /^button Log In/,
  ),
];
const edit = (text, summary) => [
  click(/^Edit this page/),
  submit(
    [
      [/^textbox.*Welcome/, text],
      [/^textbox Edit summary/, summary],
    ],
    /^button Save/,
  ),
];

test('a run logs in, edits a page, uploads an image and reads the history', async ({ agent, model, wiki }) => {
  const text = '====== Plans ======\n\nFigs & walnuts, 核桃.';
  model.script = [
    ...LOG_IN,
    ...edit(text, 'First plans'),
    click(/^Media Manager/),
    click(/^Upload/),
    ({ news }) => call('attach_file', { uid: uidIn(news, /Select files|^file/), paths: ['logo.png'] }),
    click(/^button Upload/),
    call('navigate_page', { url: wiki.url }),
    click(/^Old revisions/),
    ({ news }) => `Last change: ${/First plans.*/.exec(news)}`,
  ];
  const files = [{ name: 'logo.png', mediaType: 'image/png', base64: PICTURE.toString('base64') }];
  const { steps, text: answer } = await agent.ask('Update the start page and upload the logo', { files });
  expect(steps.filter(({ status }) => status !== 'done')).toEqual([]);
  expect(answer, steps.at(-1).text).toMatch(/Last change: First plans.*ada/i);
  expect(`${wiki.read('pages/start.txt')}`).toBe(text);
  expect(wiki.read('media/logo.png')).toEqual(PICTURE);
  expect(JSON.stringify(model.requests)).not.toContain(PASSWORD);
});

test('an edit that was made once is made again with other words, and no model', async ({
  agent,
  flows,
  model,
  wiki,
}) => {
  model.script = [...LOG_IN, 'Logged in.', ...edit('Open on Monday', 'New hours'), 'Saved.'];
  await agent.ask('Log in');
  const { conversationId, status, text } = await agent.ask('Set the page to Open on Monday with the summary New hours');
  expect(status, text).toBe('done');
  const { workflow, review } = await agent.api.draftWorkflow({ conversationId });
  expect(review).toEqual([]);
  model.requests.length = 0;
  const [body, summary] = Object.keys(workflow.inputs.properties);
  const replayed = await flows.run(workflow, {
    [body]: '====== Hours ======\n\n**Closed** until [[dates|May]]',
    [summary]: 'Holidays',
  });
  expect(replayed.status, replayed.text).toBe('done');
  expect(`${wiki.read('pages/start.txt')}`).toBe('====== Hours ======\n\n**Closed** until [[dates|May]]');
  expect(`${wiki.read('meta/start.changes')}`).toMatch(/ada\tNew hours[\s\S]*ada\tHolidays/);
  expect(model.requests).toEqual([]);
});
