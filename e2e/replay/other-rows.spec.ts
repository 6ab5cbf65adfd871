// What held for the demonstration must not be taken to hold for every row.
import { call, uidIn } from '../support/model.ts';
import { expect, submit, test } from './learn.ts';

const REFUSALS = {
  'denies the good news': { yes: () => 'Saved', no: 'Not saved: the name is taken' },
  'repeats the value': { yes: (name) => name, no: 'Cy already exists' },
  'leaves a heading with the same word': { yes: () => 'Saved', no: 'Try another', heading: 'Saved people' },
  'leaves the last row’s news': { yes: () => 'Saved', no: '', route: '#/new' },
};
for (const [how, { yes, no, heading = '', route = '' }] of Object.entries(REFUSALS)) {
  test(`a row is not done if the site's refusal ${how} @slow`, async ({ learn, runRows, site }) => {
    site.serve(({ body }, response) => response.end(`${body}` === 'Cy' ? no : yes(`${body}`)), '/add');
    const url =
      site.serve(`<h1>${heading}</h1><input aria-label="Name" id="field"><button id="go">Go</button><p id="news"></p>
      <script>go.onclick = async () => {
        news.textContent = await (await fetch('/add', { method: 'POST', body: field.value })).text() || news.textContent;
      }</script>`);
    const { id } = await learn(url + route, 'Register Ada', [submit({ Name: 'Ada' }, 'Go'), 'Done.']);
    expect(await runRows(id, 'name\nBo\nCy')).toEqual(['done', 'unknown']);
  });
}

const WAYS_TO_AN_ORDER = {
  'its address': (site) => call('navigate_page', { url: site.url('/orders/42') }),
  'its link':
    () =>
    ({ seen }) =>
      call('click', { uid: uidIn(seen, /42/) }),
};
for (const [way, open] of Object.entries(WAYS_TO_AN_ORDER)) {
  test(`a record that was reached by ${way} is an input`, async ({ learn, runRows, site }) => {
    const form = '<form method="post"><input aria-label="Note" name="note"><button>Save</button></form>';
    const links = [42, 43].map((number) => {
      const url = site.serve(
        ({ method }, response) => response.end(method === 'GET' ? form : 'Updated'),
        `/orders/${number}`,
      );
      return `<li><a href="${url}">${number}</a>`;
    });
    const script = [open(site), submit({ Note: 'fragile' }, 'Save'), 'Done.'];
    const { id } = await learn(site.serve(links.join('')), 'Give order 42 the note fragile', script);
    await expect(runRows(id, 'number,note\n43,heavy')).rejects.toThrow('The input "order" has no column');
    expect(await runRows(id, 'order,note\n43,heavy')).toEqual(['done']);
    expect(site.posts().map(({ path }) => path)).toEqual(['/orders/42', '/orders/43']);
  });
}

test('the Edit link of a record is known by its row, and a record that the request does not name is listed', async ({
  learn,
  runRows,
  site,
}) => {
  const form = '<form method="post"><input aria-label="Note" name="note"><button>Save</button></form>';
  const rows = ['Ada', 'Bo'].map((name, id) => {
    site.serve(({ method }, response) => response.end(method === 'GET' ? form : 'Updated'), `/people/${id}`);
    return `<tr><td>${name}<td><a href="/people/${id}">Edit</a>`;
  });
  site.serve(`<table>${rows.join('')}</table>`, '/teams/5');
  const url = site.serve('<a href="/teams/5">Sales</a>', '/firms/77');
  const click =
    (name) =>
    ({ seen }) =>
      call('click', { uid: uidIn(seen, name) });
  const script = [click(/Sales/), click(/Edit/), submit({ Note: 'early' }, 'Save'), 'Done.'];
  const { id, review } = await learn(url, 'Give Bo the note early', script);
  expect(review.map(({ text }) => text)).toEqual([`page: ${url}`, 'link: Sales']);
  expect(await runRows(id, 'row,note\nAda,late')).toEqual(['done']);
  expect(site.posts().map(({ path }) => path)).toEqual(['/people/1', '/people/0']);
});

test('a value that is in another field’s name by chance does not choose the field', async ({ crm, flows, learn }) => {
  const names = ['Quantity', 'Kind', 'Line 1', 'Line 2', 'Home phone', 'Work phone'];
  crm.form = `${names.map((name) => `<input aria-label="${name}" name="${name}">`)}<button>Add</button>`;
  const values = { Quantity: '1', Kind: 'Home', 'Line 1': 'Elm Street', 'Home phone': '555' };
  const { id } = await learn(crm.url, 'Send 1 lamp, kind Home, to Elm Street, 555', [submit(values, 'Add'), 'Done.']);
  await flows.run(id, { quantity: '2', kind: 'Work' });
  expect(Object.values(crm.contacts[1])).toEqual(['2', 'Work', 'Elm Street', '', '555', '']);
});

test('a ranked list is remembered by its names', async ({ flows, learn, site }) => {
  const trees = ['Oak', 'Elm', 'Ash', 'Fir'];
  const url = site.serve((_, response) =>
    response.end(
      `<table><tr><th>Rank<th>Tree${trees.map((tree, at) => `<tr><td>${at + 1}<td>${tree}`).join('')}</table>`,
    ),
  );
  const { id } = await learn(url, 'Collect the list', [call('extract', { fields: ['rank', 'tree'] }), 'Collected.']);
  trees.splice(2, 1);
  expect((await flows.run(id)).data.removed).toEqual([{ rank: '3', tree: 'Ash' }]);
});

test('a step that changes only the route after # is checked by it', async ({ learn, site }) => {
  const url = site.serve('<a href="#/drafts/7" onclick="this.after(7)">Drafts</a>');
  const { workflow } = await learn(url, 'Go on', [call('click', { target: { name: 'Drafts' } }), 'Done.']);
  expect(workflow.nodes.at(-2).config.check).toEqual({ url: '#/drafts' });
});

test('a box that was ticked by a click stays ticked where it is so already', async ({ crm, flows, learn }) => {
  const form = (state) => `<label><input type="checkbox" name="news" ${state}> News</label><button>Add</button>`;
  const click =
    (pattern) =>
    ({ seen }) =>
      call('click', { uid: uidIn(seen, pattern) });
  crm.form = form('');
  const { id } = await learn(crm.url, 'Subscribe', [click(/News/), click(/Add/), 'Done.']);
  crm.form = form('checked');
  await flows.run(id);
  expect(crm.contacts).toEqual([{ news: 'on' }, { news: 'on' }]);
});

test('a row that is gone is not taken for one with a longer name or address @slow', async ({ openClient, site }) => {
  const rows = ['Ann Lee-Smith', 'jo.ann@example.com'].map((name) => `<li>${name} <button>Delete</button>`);
  const { call: act, attempt } = await openClient();
  await act('navigate_page', { url: site.serve(rows.join('')) });
  const statuses = [];
  for (const near of ['Ann Lee', 'ann@example.com', 'jo.ann@example.com'])
    statuses.push((await attempt('click', { target: { name: 'Delete', near } })).status);
  expect(statuses).toEqual(['failed', 'failed', 'done']);
});

test('a saved step takes a row only by its whole text @slow', async ({ learn, model, runRows, site }) => {
  site.serve('', '/delete');
  const rows = ['Mary Ann Lee', '<b>Bo</b> Li', 'Cy'].map(
    (name, at) =>
      `<tr><td>${name}<td><button onclick="fetch('/delete', { method: 'POST', body: ${at} })">Delete</button>`,
  );
  const script = [({ seen }) => call('click', { uid: uidIn(seen, /Delete/) }), 'Done.'];
  const { id } = await learn(site.serve(`<table>${rows.join('')}</table>`), 'Delete Cy', script);
  model.script = () => 'Nothing here means that.';
  expect([await runRows(id, 'row\nAnn Lee\nbo li'), site.posted()]).toEqual([
    ['failed', 'done'],
    ['2', '1'],
  ]);
});
