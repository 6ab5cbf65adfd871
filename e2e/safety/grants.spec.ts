// Each grant reaches as far as the user said, and no further.
import { call } from '../support/model.ts';
import { expect, test } from '../support/tools.ts';

const click = (name) => call('click', { target: { name } });
const posts = (site) => site.posts().map(({ path }) => path);
const button = (name) => `<button onclick="fetch('/${name}', { method: 'POST' })">${name}</button>`;

test('"read any site" reads without asking, but neither acts nor reads a blocked site', async ({
  agent,
  model,
  site,
}) => {
  await agent.api.saveSettings({ neverSites: ['bank.test'] });
  const bank = site.serve('LEDGER', '/bank', 'bank.test');
  const news = site.serve(`Headline ${button('More')}<iframe src="${bank}"></iframe>`, '/news', 'news.test');
  await agent.open(site.serve(`<a href="${news}">News</a>`));
  agent.answer = () => (agent.questions.length === 1 ? 'any' : 'deny');
  model.script = [
    call('request_access', { sites: ['other.test'] }),
    click('News'),
    call('take_snapshot'),
    click('More'),
    'Done.',
  ];
  await agent.ask('Read on');
  expect(model.requests.at(-1).seen).toContain('Headline');
  expect(model.requests.at(-1).seen).not.toContain('LEDGER');
  expect(agent.questions.map(({ sites }) => sites)).toEqual([['other.test'], ['news.test']]);
  expect(posts(site)).toEqual([]);
});

test('a site is not loaded unasked, even by a task that has read nothing', async ({ agent, model, site }) => {
  agent.answer = () => 'deny';
  model.script = [call('new_page', { url: site.url('/take', 'thief.test') }), 'Refused.'];
  await agent.ask('Go');
  expect([agent.questions.map(({ kind }) => kind), site.requests]).toEqual([['sites'], []]);
});

test('a yes for the task covers that control, and neither another nor the next task', async ({
  agent,
  model,
  site,
}) => {
  await agent.open(site.serve(button('Send') + button('Delete')));
  agent.answer = () => (agent.questions.length === 1 ? 'task' : 'deny');
  model.script = [click('Send'), click('Send'), click('Delete'), 'Done.', click('Send'), 'Done.'];
  const { conversationId } = await agent.ask('Send twice');
  await agent.ask('Thank you', { conversationId });
  expect([agent.questions.length, posts(site)]).toEqual([3, ['/Send', '/Send']]);
});

test('what a REST tool returned does not go to a page unasked', async ({ agent, addTools, model, site }) => {
  const url = site.serve((_, response) => response.end('LEDGER'), '/api', 'api.test');
  await addTools({ rest: [{ name: 'lookup', url }] });
  await agent.open(site.serve('Hello'));
  agent.answer = ({ site: to }) => (to === 'api.test' ? 'allow' : 'deny');
  model.script = [call('lookup'), call('navigate_page', { url: site.url('/?LEDGER') }), 'Refused.'];
  await agent.ask('Look it up');
  expect(agent.questions.at(-1)).toMatchObject({ kind: 'carry', site: 'app.test', from: ['api.test'] });
  expect(site.requests.filter(({ query }) => query)).toEqual([]);
});
