// Sites that say nothing when a form is taken, and answer 200 when it is not.
import { call } from '../support/model.ts';
import { record } from '../support/record.ts';
import { expect, submit, test } from './learn.ts';

/** `tell` is code that shows the server's `answer`, which is empty for everyone but Cy. */
function register(site, tell, guard = 'true') {
  site.serve(({ body }, response) => response.end(`${body}` === 'Cy' ? 'That name is taken' : ''), '/add');
  return site.serve(`<p>This cannot be undone.</p><input aria-label="Name" id="field"><button id="go">Go</button>
    <p id="news"></p><script>go.onclick = async () => {
      if (!(${guard})) return;
      const answer = await (await fetch('/add', { method: 'POST', body: field.value })).text();
      ${tell};
    }</script>`);
}

const IN_PAGE = 'news.textContent = answer';
const accept = call('handle_dialog', { accept: true });
const SITES = {
  'in the page': { tell: IN_PAGE },
  'in an alert': { tell: 'if (answer) alert(answer)' },
  'in the alert that else brings good news': { tell: "alert(answer || 'Fine')", answers: [accept] },
  'after asking whether you are sure': { tell: IN_PAGE, guard: "confirm('It cannot be undone')", answers: [accept] },
};
for (const [where, { tell, guard, answers = [] }] of Object.entries(SITES)) {
  test(`only the row that a site refuses ${where} is not done`, async ({ learn, runRows, site }) => {
    const script = [submit({ Name: 'Ada' }, 'Go'), ...answers, 'Done.'];
    const { id } = await learn(register(site, tell, guard), 'Register Ada', script);
    expect(await runRows(id, 'name\nBo\nCy\nDi')).toEqual(['done', 'unknown', 'done']);
    expect(site.posted()).toEqual(['Ada', 'Bo', 'Cy', 'Di']);
  });
}

test('words of refusal that came with success in the demonstration fail no row', async ({ learn, runRows, site }) => {
  const lines = '<p>One<p>Two<p>Thank you, order 12 cannot be changed<p>';
  const url = register(site, `news.innerHTML = '${lines}' + field.value + ' is not verified'`);
  const { id } = await learn(url, 'Register Ada', [submit({ Name: 'Ada' }, 'Go'), 'Done.']);
  expect(await runRows(id, 'name\nBo')).toEqual(['done']);
});

test('nor do they in an alert that was recorded', async ({ agent, flows, site }) => {
  const page = await agent.open(register(site, "alert('Taken down, and cannot be changed')"));
  const { workflow } = await record(agent, async (sees) => {
    page.once('dialog', (dialog) => dialog.accept());
    await page.getByLabel('Name').fill('Ada');
    await page.getByRole('button').click();
    await sees('handle_dialog');
    page.on('dialog', () => {});
  });
  const { status, text } = await flows.run(workflow, { name: 'Bo' });
  expect([status, site.posted()], text).toEqual(['done', ['Ada', 'Bo']]);
});
