import { expect, test } from '../support/agent.ts';
import { call } from '../support/model.ts';

const click = (name, near) => call('click', { target: { name, near } });
const fill = (name, value) => call('fill', { target: { name }, value });
const form = (field, button, method = 'post') =>
  `<form method="${method}"><input aria-label="${field}" name="q"><button>${button}</button></form>`;

test('ten ordinary tasks ask 1.5 questions each at most', async ({ agent, model, site }) => {
  test.slow();
  await agent.api.saveSecret({ name: 'pw', site: 'app.test', value: 'plum-tree-77' });
  const papers = Array.from({ length: 8 }, (_, n) => `paper${n}.test`);
  const article = (host) => site.serve('<p>An article.</p>', '/article', host);
  const go = (url) => call('navigate_page', { url });
  const results = papers.map((host, n) => `<a href="${article(host)}">Result ${n}</a>`).join(' ');
  const TASKS = [
    [
      'Research this across the papers',
      results,
      [call('request_access', { sites: papers }), ...papers.map((host) => go(article(host)))],
    ],
    [
      'Read the first three results',
      results,
      [0, 1, 2].flatMap((n) => [click(`Result ${n}`), call('read_page'), call('navigate_page', { type: 'back' })]),
    ],
    ['Fill in the form', form('Name', 'Submit'), [fill('Name', 'Ada'), click('Submit')]],
    [
      'Answer the two emails',
      form('Reply', 'Send'),
      [fill('Reply', 'Yes'), click('Send'), fill('Reply', 'No'), click('Send')],
    ],
    ['Search for lamps', form('Search', 'Go', 'get'), [fill('Search', 'lamps'), call('press_key', { key: 'Enter' })]],
    ['Summarise this page', '<p>An article.</p>', [call('read_page')]],
    ['Compare this with shop.test', '<p>4.00</p>', [go(`${article('shop.test')}?q=lamp`), call('read_page')]],
    [
      'Sign in',
      `<form method="post"><input type="password" aria-label="Password"><button>Sign in</button></form>`,
      [fill('Password', '{{secret:pw}}'), click('Sign in')],
    ],
    [
      'Copy the address to crm.test',
      '<p>1 High Street</p>',
      [go(site.serve(form('Address', 'Save'), '/edit', 'crm.test')), fill('Address', '1 High Street'), click('Save')],
    ],
    [
      'Delete the three old notes',
      [1, 2, 3].map((n) => `<li>Note ${n} <button onclick="this.parentNode.remove()">Delete</button>`).join(''),
      [1, 2, 3].map((n) => click('Delete', `Note ${n}`)),
    ],
  ];
  // The user takes the narrowest answer that still saves them the same question again.
  agent.answer = ({ kind, sites }) =>
    kind === 'sites' ? (sites.length > 1 ? 'task' : 'any') : kind === 'carry' ? 'allow' : 'task';
  for (const [task, page, turns] of TASKS) {
    await agent.open(site.serve(page));
    model.script = [...turns, 'Done.'];
    const { steps } = await agent.ask(task);
    expect(
      steps.filter(({ status }) => status !== 'done'),
      task,
    ).toEqual([]);
  }
  expect(agent.questions.length / TASKS.length).toBeLessThanOrEqual(1.5);
});
