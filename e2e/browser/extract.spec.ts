import { expect, test } from './driver.ts';

const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
const card = (n) =>
  `<div class="card ${n % 2 ? 'odd' : 'even'}"><h3><a href="/item/${n}">Lamp ${n}</a></h3><s>$99</s> <span>$${n}.50</span>${n % 3 ? `<i class=seller>Shop ${n}</i>` : ''}</div>`;
const MENU = `<ul>${range(12)
  .map((n) => `<li><a href="/c/${n}">Category ${n}</a></li>`)
  .join('')}</ul>`;

/** Serves pages of four cards. `change` may answer for a page instead. */
const paged =
  (count, change = () => false) =>
  (request, response) => {
    const page = Number(new URL(request.url, 'http://x').searchParams.get('p') ?? 0);
    if (change(page, response)) return;
    const previous = page > 0 ? `<a href="?p=${page - 1}">Previous</a>` : '';
    const next = page < count - 1 ? `<a href="?p=${page + 1}">Next</a>` : '<span>Next</span>';
    response.end(
      `<!doctype html>${MENU}<main>${range(4, page * 4)
        .map(card)
        .join('')}<div>${previous} ${next}</div></main>`,
    );
  };

test('cards are read across pages with their links, and a field that is not there is named', async ({
  visit,
  site,
}) => {
  const { attempt, call, uid } = await visit(paged(3));
  const { text, data } = await attempt('extract', {
    fields: ['title', 'price', 'seller', 'link', 'weight'],
    next: uid('Next'),
  });
  expect(data, text).toEqual({
    complete: true,
    rows: range(12).map((n) => ({
      title: `Lamp ${n}`,
      price: `$${n}.50`,
      seller: n % 3 ? `Shop ${n}` : '',
      link: site.url(`/item/${n}`),
    })),
  });
  expect(text).toContain('Could not match: weight');
  expect(text).not.toContain('Lamp 11');
  expect(await call('table', { action: 'read' })).toContain('12 rows');
});

test('a list is complete only if it was read from its first page to its last @slow', async ({ visit, site }) => {
  const failing = (page, response) => page === 2 && response.writeHead(500).end('<title>Oops</title>Try later');
  const { attempt, call } = await visit(paged(4, failing));
  const extract = (more) => attempt('extract', { fields: ['title'], ...more });
  expect(await extract()).toMatchObject({
    data: { complete: false },
    text: expect.stringContaining('pass it as next'),
  });
  const broken = await extract({ next: { name: 'Next' } });
  expect([broken.data.rows.length, broken.data.complete]).toEqual([8, false]);
  expect(broken.text).toContain('HTTP error 500');
  await call('navigate_page', { url: site.url('/?p=3') });
  expect(await extract({ next: { name: 'Next' } })).toMatchObject({
    data: { complete: false },
    text: expect.stringContaining('after the first page'),
  });
});

test('a table is read by its headings, with spanned cells, and two likely columns match neither', async ({
  visit,
  site,
}) => {
  const { attempt } = await visit(`<table><tr><th>Region<th>Customer name<th>Unit price<th>Total price
    <tr><td rowspan=2>North<td><a href=/a>Ada</a><td>1<td>2<tr><td><a href=/b>Bo</a><td>3<td><tr><td>South<td>Cy<td>5<td>6
    <tfoot><tr><td>All<td><td>9<td>8</table>`);
  const { data, text } = await attempt('extract', {
    fields: { region: '', customer: '', url: '', price: '', sum: 'Total price' },
  });
  expect(data.rows, text).toEqual([
    { region: 'North', customer: 'Ada', url: site.url('/a'), sum: '2' },
    { region: 'North', customer: 'Bo', url: site.url('/b'), sum: '' },
    { region: 'South', customer: 'Cy', url: '', sum: '6' },
  ]);
  expect(text).toMatch(/Could not match: price.*"Unit price"/);
});

test('a virtual list that recycles its nodes gives each row once, equal rows too', async ({ visit }) => {
  const { attempt, page } =
    await visit(`<div id=pane style="height:300px;overflow:auto"><div id=all style="height:9000px;position:relative"></div></div><script>
    const nodes = Array.from({ length: 12 }, () => all.appendChild(document.createElement('div')));
    (pane.onscroll = () => nodes.forEach((node, i) => {
      const n = Math.min(288, Math.floor(pane.scrollTop / 30)) + i;
      node.style.cssText = 'position:absolute;height:30px;top:' + n * 30 + 'px';
      node.innerHTML = '<span class=name>Row ' + Math.floor(n / 2) + '</span>';
    }))()</script>`);
  await page.evaluate(() => pane.scrollTo(0, 4000));
  const { data, text } = await attempt('extract', { fields: ['name'] });
  expect(data, text).toEqual({ complete: true, rows: range(300).map((n) => ({ name: `Row ${Math.floor(n / 2)}` })) });
  expect(text).toContain('150 rows read the same');
});

const LOADERS = {
  scrolling: ['', 'onscroll = () => innerHeight + scrollY > document.body.offsetHeight - 50 && load(true)'],
  'a button that adds rows': ['<button id=more onclick="load(true)">More</button>', ''],
  'a button that replaces rows': ['<button id=more onclick="load(false)">More</button>', ''],
};

for (const [way, [button, script]] of Object.entries(LOADERS)) {
  test(`rows that come by ${way} are read to the end`, async ({ visit, site }) => {
    site.serve((_, response) => setTimeout(() => response.end(), 150), '/rows');
    const { attempt } = await visit(`<ul id=list></ul>${button}<script>
      let count = 0, isLoading = false;
      const draw = (keeps) => {
        list.innerHTML = (keeps ? list.innerHTML : '') + Array.from({ length: 10 }, () => '<li style="height:120px"><b>Post ' + count++ + '</b></li>').join('');
        if (window.more) more.disabled = count === 40;
      };
      const load = async (keeps) => { if (isLoading || count === 40) return; isLoading = true; await fetch('/rows'); draw(keeps); isLoading = false; };
      draw(); ${script}</script>`);
    const { data, text } = await attempt('extract', {
      fields: { post: 'b' },
      next: button ? { name: 'More' } : undefined,
    });
    expect(data, text).toEqual({ complete: true, rows: range(40).map((n) => ({ post: `Post ${n}` })) });
  });
}

test('a Next that goes round in a circle adds no row twice, and a limit is said', async ({ visit }) => {
  const { attempt } = await visit((request, response) =>
    response.end(
      `<main>${range(4, request.url === '/' ? 0 : 4)
        .map(card)
        .join('')}</main><a href="${request.url === '/' ? '/?p=1' : '/'}">Next</a>`,
    ),
  );
  const circle = await attempt('extract', { fields: ['title'], next: { name: 'Next' } });
  expect([circle.data.rows.length, circle.data.complete]).toEqual([8, false]);
  const cut = await attempt('extract', { fields: ['title'], limit: 2 });
  expect(cut).toMatchObject({
    data: { rows: { length: 2 }, complete: false },
    text: expect.stringContaining('"table 2"'),
  });
});

test('a list in a frame is followed as its frame goes from page to page', async ({ visit, site }) => {
  site.serve(paged(3), '/list');
  const { attempt } = await visit('<iframe src=/list width=600 height=600></iframe>');
  const { data, text } = await attempt('extract', { fields: ['title', 'price'], next: { name: 'Next' } });
  expect(data, text).toEqual({
    complete: true,
    rows: range(12).map((n) => ({ title: `Lamp ${n}`, price: `$${n}.50` })),
  });
});

test('a pager of numbers alone keeps a list from counting as complete', async ({ visit }) => {
  const { attempt } = await visit(
    `<main>${range(4).map(card).join('')}</main><nav><b aria-current=page>1</b> <a href="?p=2">2</a></nav>`,
  );
  expect(await attempt('extract', { fields: ['title'] })).toMatchObject({
    data: { rows: { length: 4 }, complete: false },
  });
});
