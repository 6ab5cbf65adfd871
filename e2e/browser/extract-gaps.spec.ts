import { expect, test } from './driver.ts';

const cards = (...names) =>
  names.map((name) => `<li class=card><h3>${name}</h3><span class=price>$5</span></li>`).join('');
const ICON = '<svg width=12 height=12></svg>';
const titles = ({ data }) => data.rows.map(({ title }) => title);

/** Three pages of two cards, under the pager that `pagerOf` draws. */
const paged = (pagerOf) => (request, response) => {
  const page = Number(new URL(request.url, 'http://x').searchParams.get('p') ?? 1);
  response.end(`<!doctype html><meta charset=utf-8><ul>${cards(`A${page}`, `B${page}`)}</ul>${pagerOf(page)}`);
};
const numbers = (page) =>
  `<div>${[1, 2, 3].map((n) => (n === page ? `<b>${n}</b>` : `<a href="?p=${n}">${n}</a>`)).join(' ')}</div>`;
const icons = (page) =>
  `<div class=pager><button ${page === 1 ? 'disabled' : ''}>${ICON}</button><button onclick="location = '?p=${page + 1}'" ${page === 3 ? 'disabled' : ''}>${ICON}</button></div>`;

test('no kind of pager lets a first page count as the whole list', async ({ visit, site }) => {
  const { attempt, call } = await visit('');
  const pagers = [
    numbers(1),
    icons(1),
    '<ul><li><button>1</button><li><button>2</button></ul>',
    `<button><i class="fa fa-chevron-right">${ICON}</i></button>`,
    `<a href="?p=2">${ICON}</a>`,
    '<a href="?p=2">Weiter</a>',
    '<button aria-label="Go to next page"></button>',
    '<select aria-label=Page><option>1<option>2</select>',
    '<p>Showing 1–2 of 6</p>',
    '<p>Page <b>1</b> of 3</p>',
  ];
  for (const [index, pager] of pagers.entries()) {
    const url = site.serve(
      paged(() => pager),
      `/list${index}`,
    );
    await call('navigate_page', { url });
    expect.soft((await attempt('extract', { fields: ['title'] })).data.complete, pager).toBe(false);
  }
});

test('numbered links and arrows in the rows are no pager', async ({ visit }) => {
  const row = (n) =>
    `<tr><td><a href="/order?p=${n}">${n}</a><td>Lamp ${n}<td><button class=chevron-right>${ICON}</button>`;
  const { attempt } = await visit(`<table><tr><th>Id<th>Title<th>${[1, 2, 3].map(row).join('')}</table>1-3 of 3`);
  expect((await attempt('extract', { fields: ['title'] })).data.complete).toBe(true);
});

test('a pager of numbers is followed, and must be begun at its first page', async ({ visit }) => {
  const { attempt } = await visit(paged(numbers));
  const all = await attempt('extract', { fields: ['title'], next: { name: '2' } });
  expect([titles(all).join(), all.data.complete], all.text).toEqual(['A1,B1,A2,B2,A3,B3', true]);
  expect((await attempt('extract', { fields: ['title'] })).data.complete).toBe(false);
});

test('a Next with no name is followed', async ({ visit }) => {
  const { attempt, seen } = await visit(paged(icons));
  const next = [...seen.matchAll(/\[(\d+)\]? button/g)].at(-1)[1];
  const all = await attempt('extract', { fields: ['title'], next });
  expect(all.data, all.text).toMatchObject({ rows: { length: 6 }, complete: true });
});

test('lists under different headings are told apart, and another that fits is named', async ({ visit }) => {
  const { attempt } = await visit(`<h2>In stock</h2><ul>${cards('Lamp', 'Desk')}</ul>
    <h2>Sold</h2><ul>${cards('Sofa', 'Rug')}</ul><h2>Soon</h2><ol>${cards('Bed', 'Cot')}</ol>`);
  const both = await attempt('extract', { fields: ['title', 'price'] });
  expect(both.text).toMatch(/2 lists.*"In stock", "Sold"/);
  expect(both.text).toMatch(/not read.*Bed/);
  expect(titles(await attempt('extract', { fields: ['title'], target: { name: 'Sofa' } }))).toEqual(['Sofa', 'Rug']);
});

test('a card that lacks most fields is a row, and a field taken by its place is doubted', async ({ visit }) => {
  const full = (name) =>
    `<li class=card><h3>${name}</h3><span class=brand>Acme</span> <span class=price>$5</span> <i class=size>L</i> <u class=tag>New</u>`;
  const { attempt } = await visit(
    `<ul>${['A', 'B', 'C'].map(full).join('')}<li class=card><h3>Bare</h3>${cards('Plain')}</ul>`,
  );
  const named = await attempt('extract', { fields: ['title', 'price'] });
  expect([titles(named).join(), named.data.complete]).toEqual(['A,B,C,Bare,Plain', true]);
  expect((await attempt('extract', { fields: { brand: 'span 1' } })).data.complete).toBe(false);
});

test('a missing title or price stays empty, whatever else the card holds', async ({ visit }) => {
  const parts = ['<h3>Lamp</h3><span>$1</span>', '<span>$2</span>', '<h3>Desk</h3>'];
  const { attempt } = await visit(
    parts.map((part) => `<div class=card>${part} <small>Shipping $4</small> <a href=/buy>Buy</a></div>`).join(''),
  );
  expect((await attempt('extract', { fields: ['title', 'price'] })).data.rows).toEqual([
    { title: 'Lamp', price: '$1' },
    { title: '', price: '$2' },
    { title: 'Desk', price: '' },
  ]);
});
