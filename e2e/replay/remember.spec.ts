import { call, uidIn } from '../support/model.ts';
import { chain, tool } from '../support/workflows.ts';
import { expect, test } from './learn.ts';

test('remember reports what changed, and an incomplete list removes nothing', async ({ flows }) => {
  const id = await flows.save(
    chain(
      [
        tool('diff', 'remember', {
          table: crypto.randomUUID(),
          key: 'id',
          rows: '{{input.rows}}',
          complete: '{{input.complete}}',
        }),
      ],
      { output: '{{nodes.diff}}' },
    ),
  );
  const run = async (rows, complete) => (await flows.run(id, { rows, complete })).data;
  const [tea, rice, dearTea, jam] = [
    { id: 1, price: 2 },
    { id: 2, price: 3 },
    { id: 1, price: 9 },
    { id: 3, price: 1 },
  ];
  await run([tea, rice], true);
  expect(await run([dearTea, jam], false)).toEqual({
    added: [jam],
    changed: [{ before: tea, after: dearTea }],
    removed: [],
    complete: false,
  });
  expect((await run([], true)).removed).toEqual([]);
  expect(await run([dearTea, jam], true)).toEqual({ added: [], changed: [], removed: [rice], complete: true });
});

test('a scrape of 60 pages, run again, reports exactly what was added, changed and removed @slow', async ({
  flows,
  learn,
  model,
  site,
}) => {
  test.slow();
  const products = Array.from({ length: 300 }, (_, id) => ({ id, name: `Lamp ${id}`, price: `$${id}.00` }));
  const url = site.serve((request, response) => {
    const page = Number(new URL(request.url, 'http://x').searchParams.get('page') ?? 0);
    const cards = products
      .slice(page * 5, page * 5 + 5)
      .map(({ id, name, price }) => `<li><a class=name href="/p/${id}">${name}</a> <span class=price>${price}</span>`);
    response.end(
      `<ul>${cards.join('')}</ul>${page * 5 + 5 < products.length ? `<a href="?page=${page + 1}">Next</a>` : ''}`,
    );
  });
  const rowOf = ({ id, name, price }) => ({ name, price, link: site.url(`/p/${id}`) });
  const { id } = await learn(url, 'Collect every product', [
    ({ seen }) => call('extract', { fields: ['name', 'price', 'link', 'colour'], next: uidIn(seen, /^Next/) }),
    ({ news }) => {
      expect(news).toContain('Read 300 rows from 60 pages');
      return 'Collected.';
    },
  ]);

  const [removed] = products.splice(7, 1);
  const before = rowOf(products[150]);
  products[150].price = '$1.25';
  products.push({ id: 900, name: 'Desk', price: '$80.00' }, { id: 901, name: 'Chair', price: '$40.00' });
  const { data, text } = await flows.run(id);
  expect(data, text).toEqual({
    added: products.slice(-2).map(rowOf),
    changed: [{ before, after: rowOf(products[150]) }],
    removed: [rowOf(removed)],
    complete: true,
  });
  expect(model.requests).toEqual([]);
});

test('a saved search is compared with the last one for the same words', async ({ flows, learn, site }) => {
  const url = site.serve((request, response) => {
    const word = new URL(request.url, 'http://x').searchParams.get('q');
    const card = (n) => `<li><a class=name href="/${word}/${n}">${word} ${n}</a> <span class=price>$${n}.00</span>`;
    response.end(`<ul>${[1, 2, 3].map(card).join('')}</ul>`);
  });
  const { id } = await learn(url, 'Collect every lamp', [
    call('navigate_page', { url: `${url}?q=lamp` }),
    call('extract', { fields: ['name', 'price'] }),
    'Collected.',
  ]);
  const { added, removed } = (await flows.run(id, { q: 'desk' })).data;
  expect([added.length, removed]).toEqual([3, []]);
  expect((await flows.run(id)).data).toMatchObject({ added: [], changed: [], removed: [] });
});
