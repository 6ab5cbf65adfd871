import { readCells } from '../../shared/sheets/read.ts';
import { FIELDS } from '../support/crm.ts';
import { call, uidIn } from '../support/model.ts';
import { record } from '../support/record.ts';
import { expect, test } from '../support/workflow-fixtures.ts';

const radios = (legend, name, choices) =>
  `<fieldset><legend>${legend}</legend>${choices.map((choice) => `<label><input type="radio" name="${name}" value="${choice}"> ${choice}</label>`).join('')}</fieldset>`;

test('each row makes its own choices, whatever the user picked first or corrected while recording @slow', async ({
  agent,
  crm,
  flows,
  model,
}) => {
  const groups = [
    radios('Size', 's', ['Small', 'Medium', 'Large']),
    radios('Gift wrap?', 'g', ['Yes', 'No']),
    radios('Express?', 'e', ['Yes', 'No', 'Huge']),
  ];
  crm.form = `${FIELDS}${groups.join('')}<label><input type="checkbox" name="vip"> VIP</label><button>Add</button>`;
  const page = await agent.open(crm.url);
  const { workflow, review } = await record(agent, async (sees) => {
    await page.getByLabel('Name').fill('Ada');
    await page.getByLabel('Small').click();
    await page.keyboard.press('ArrowDown');
    for (const group of ['g', 'e']) await page.click(`[name=${group}][value=Yes]`);
    await page.getByLabel('VIP').click();
    await page.getByLabel('Large').click();
    await page.getByLabel('Name').fill('Ada Lovelace');
    await page.getByRole('button').click();
    await sees('Contact saved');
  });
  expect(workflow.learned.sent).toEqual({
    name: 'Ada Lovelace',
    size: 'Large',
    gift_wrap: 'Yes',
    express: 'Yes',
    vip: true,
  });
  expect(review).toEqual([]);

  const workflowId = await flows.save(workflow);
  const table = readCells('Name,Size,Gift wrap,Express,VIP\nBo,small,No,Yes,\nCy,Huge,No,No,no\nDi,Medium,yes,no,x');
  agent.answer = () => 'allow';
  model.script = ['There is no such size.'];
  const { conversationId } = await agent.api.startBatch({ workflowId, plan: { table } });
  await agent.ending(conversationId);
  expect(crm.contacts.slice(1)).toEqual([
    { name: 'Bo', email: '', s: 'Small', g: 'No', e: 'Yes' },
    { name: 'Di', email: '', s: 'Medium', g: 'Yes', e: 'No', vip: 'on' },
  ]);
});

test('questions with one answer stay apart, and so do two searches', async ({ agent, crm, flows }) => {
  const questions = ['Smoker', 'Diabetic', 'Pregnant'].map(
    (name) =>
      `<fieldset><legend>${name}</legend>${['Yes', 'No'].map((answer) => `<label><input type="radio" name="${name}" value="${answer}">${answer}</label>`).join('')}</fieldset>`,
  );
  const trees = ['Oak', 'Elm'].map(
    (tree) => `<label class="tree"><input type="checkbox" name="${tree}">${tree}</label>`,
  );
  const filter = `<input aria-label="Filter" oninput="for (const tree of document.querySelectorAll('.tree')) tree.hidden = tree.textContent !== value">`;
  crm.form = `${questions.join('')}${filter}${trees.join('')}<button>Add</button>`;
  const page = await agent.open(crm.url);
  const { workflow } = await record(agent, async (sees) => {
    for (const no of await page.getByLabel('No').all()) await no.click();
    for (const tree of ['Oak', 'Elm']) {
      await page.getByLabel('Filter').fill(tree);
      await page.getByLabel(tree).click();
    }
    await page.getByRole('button').click();
    await sees('Contact saved');
  });
  const workflowId = await flows.save(workflow);
  await flows.run(workflowId, { smoker: 'Yes' });
  expect(crm.contacts[1]).toEqual({ Smoker: 'Yes', Diabetic: 'No', Pregnant: 'No', Oak: 'on', Elm: 'on' });
  const batch = { workflowId, plan: { table: readCells('Smoker,Diabetic\nYes,') } };
  await expect(agent.api.startBatch(batch)).rejects.toThrow('Diabetic is empty');
});

const WAYS_TO_A_RECORD = {
  'its name': (name, path) => `<a href="${path}">${name}</a>`,
  'the link in its row': (name, path) => `${name}<td><a href="${path}">Edit</a>`,
  'the button in its row': (name, path) => `${name}<td><button onclick="location = '${path}'">Edit</button>`,
};
for (const [way, cells] of Object.entries(WAYS_TO_A_RECORD)) {
  test(`a record that the user opens by ${way} is an input, which healing keeps to @slow`, async ({
    agent,
    flows,
    model,
    site,
  }) => {
    const form = '<form method="post"><input aria-label="Phone" name="phone"><button>Save</button></form>';
    const rows = ['Mary Ann Lee', 'Bo Li', 'Ann Lee'].map((name, id) => {
      site.serve(({ method }, response) => response.end(method === 'GET' ? form : `Saved ${name}`), `/people/${id}`);
      return `<tr><td>${cells(name, `/people/${id}`)}`;
    });
    site.serve(`<table>${rows.join('')}</table>`, '/people');
    const page = await agent.open(site.serve('<nav><li><a href="/people?firm=42">People</a></nav>'));
    const { workflow, review } = await record(agent, async (sees) => {
      await page.click('a');
      await sees('Bo Li');
      await page.locator('td :is(a, button)').nth(1).click();
      await sees('/people/1');
      await page.getByLabel('Phone').fill('555');
      await page.getByRole('button').click();
      await sees('Saved');
    });
    expect(workflow.learned.sent).toEqual({ row: 'Bo Li', phone: '555' });
    expect(review.map(({ text }) => text)).toEqual(['link: People']);
    expect((await flows.run(workflow, { row: 'Ann Lee', phone: '777' })).status).toBe('done');

    workflow.nodes[3].config.timeoutMs = 800;
    const id = await flows.save({ ...workflow, name: 'Impatient' });
    const pickTheOnlyOne = [({ seen }) => call('click', { uid: uidIn(seen, /Lee|Modify/) }), 'Done.'];
    for (const [index, status] of [
      [0, 'failed'],
      [2, 'done'],
    ]) {
      site.serve(
        `<table>${rows[index].replace('Edit', 'Modify').replace('>Ann Lee</a>', '>Ann Lee (new)</a>')}</table>`,
        '/people',
      );
      model.script = [...pickTheOnlyOne];
      expect((await flows.run(id, { row: 'Ann Lee', phone: '888' })).status).toBe(status);
    }
    expect(site.posts().map(({ path, body }) => `${path} ${body}`)).toEqual([
      '/people/1 phone=555',
      '/people/2 phone=777',
      '/people/2 phone=888',
    ]);
  });
}

test('in a list of one row, the input is the record and not the word "Edit"', async ({ agent, flows, model, site }) => {
  const rows = ['Bo Li', 'Ann Lee'].map((name, id) => {
    site.serve(`Editing ${name}`, `/people/${id}`);
    return `<tr><td>${name}<td><a href="/people/${id}">Edit</a>`;
  });
  const page = await agent.open(site.serve(`<table>${rows[0]}</table>`, '/people'));
  const { workflow } = await record(agent, async (sees) => {
    await page.click('a');
    await sees('Editing');
  });
  expect(workflow.inputs.properties).toMatchObject({ row: { default: 'Bo Li' } });
  workflow.nodes[2].config.timeoutMs = 800;
  const id = await flows.save(workflow);
  model.script = ['The list has no Ann Lee.'];
  expect((await flows.run(id, { row: 'Ann Lee' })).status).toBe('failed');
  site.serve(`<table>${rows.join('')}</table>`, '/people');
  expect((await flows.run(id, { row: 'Ann Lee' })).status).toBe('done');
  expect(site.requests.map(({ path }) => path).filter((path) => path.startsWith('/people/'))).toEqual([
    '/people/0',
    '/people/1',
  ]);
});

test('the one row that a search leaves needs no input of its own', async ({ agent, flows, site }) => {
  site.serve('Editing', '/people/1');
  const show = `found.innerHTML = '<tr><td>' + value + ' Smith<td><a href=/people/1>Edit</a>'`;
  const page = await agent.open(site.serve(`<input aria-label="Search" oninput="${show}"><table id="found"></table>`));
  const { workflow } = await record(agent, async (sees) => {
    await page.getByLabel('Search').fill('Ann');
    await page.click('a');
    await sees('Editing');
  });
  expect(Object.keys(workflow.inputs.properties)).toEqual(['search']);
  expect((await flows.run(workflow, { search: 'Bo' })).status).toBe('done');
});
