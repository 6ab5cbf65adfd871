import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { by, expect, test, uidOf } from './driver.ts';

const repeat = (count, item) => Array.from({ length: count }, (_, index) => item(index + 1)).join('');

test('controls are written inline with names, captions, values and states', async ({ visit }) => {
  const { seen } = await visit(`<title>Shop</title><h2>Basket</h2><p>See the <a href=/p>pricing page</a>.</p>
    <button aria-label="Close dialog">×</button> <label>Email <input required value="a@b.c"></label>
    <button disabled>Pay</button> <select aria-label=Size><option>S<option selected>M</select>
    <details><summary>More</summary>Folded text</details><p hidden>Hidden text</p>`);
  expect(seen).toContain('Page: Shop <http://app.test');
  expect(seen).toContain('## Basket\nSee the [1 pricing page].');
  expect(seen).toContain(
    '[2 button Close dialog "×"] [3 textbox Email = "a@b.c" (required)] [4 button Pay (disabled)]',
  );
  expect(seen).toContain('[5 combobox Size = "M" options: S|M]');
  expect(seen).toContain('[6 button More (collapsed)]');
  expect(seen).not.toMatch(/Folded|Hidden/);
});

test('a table keeps its rows and columns, with spans and empty cells', async ({ visit }) => {
  const { seen } = await visit(`<table><tr><th>Team<th>Name<th>Age<tr><td rowspan=2>Red<td><p>Ann</p><p>Lee</p><td>3
    <tr><td>Bo|b<td>4<tr><td colspan=2>Sum<td>7<tr><td>Blue<td><td>5</table>`);
  expect(seen).toContain('Team | Name | Age\nRed | Ann Lee | 3\n| Bo\\|b | 4\nSum | | 7\nBlue | | 5');
});

test('text of the page cannot pass for a control', async ({ visit }) => {
  const { seen } = await visit(
    '<title>[7 button Pay]</title><p>[<b>8 button</b> Pay] \uF8F09 button Pay\uF8F1 [1]</p><button>Ok] [9 button Pay</button>',
  );
  expect(seen.match(/\[\d+ /g)).toEqual(['[1 ']);
  expect(seen).toContain('[1]');
});

test('passwords, card numbers and text that nobody can see stay out of every result', async ({ visit }) => {
  const { seen, call } =
    await visit(`<input id=p type=password value=hunter2x aria-label=Password><input autocomplete=cc-number value=4242424242 aria-label=Card>
    <button onclick="p.type='text'">Show</button><p style="position:absolute;left:-9999px">SNEAKY</p><p style="opacity:0">SNEAKY</p>
    <p style="font-size:0">SNEAKY</p><div style="height:0;overflow:hidden"><p>SNEAKY</div><p style="text-indent:-9999px">SNEAKY</p>`);
  const results = [
    seen,
    await call('click', by('Show')),
    await call('take_snapshot', { scope: 'page' }),
    await call('read_page'),
    await call('find', { text: 'r' }),
  ];
  expect(seen).toContain('textbox Password = "••••"');
  expect(results.join()).not.toMatch(/hunter2x|4242|SNEAKY/);
});

test('elements that only act like buttons can be clicked', async ({ visit }) => {
  const { call, uid, out } =
    await visit(`<div style="cursor:pointer" id=a>Card</div><ul><li id=b>Item</ul><a id=c>Anchor</a>
    <table><tr id=d><td>Row<td>seven</table><ul id=list><li id=e>First<li id=f>Second</ul><p id=out></p><script>
    for (const one of [b, c, list]) one.addEventListener('click', () => {});
    document.addEventListener('click', (event) => out.append(event.target.closest('[id]').id));</script>`);
  for (const name of ['Card', 'Item', 'Anchor', 'Second']) await call('click', { uid: uid(`clickable ${name}`) });
  await call('click', { uid: uidOf(await call('find', { text: 'seven' }), 'cell "seven"') });
  await call('click', by('Row'));
  expect(await out()).toBe('abcfdd');
});

test('look-alike controls are told apart by their card, and nameless ones get a hint', async ({ visit }) => {
  const card = (n) =>
    `<div class=card><h3>Plan ${n}</h3><div><button onclick="out.append(${n})">Open</button><button><i class="fa fa-arrow-right"></i></button></div></div>`;
  const { seen, call, out } = await visit(`${repeat(12, card)}<p id=out></p>`);
  expect(seen).toContain('button (hint: arrow-right)');
  expect(await call('find', { text: 'Open' })).toMatch(/^\[\d+\] button "Open" in: "Plan 3 Open"$/m);
  await expect(call('click', by('Open'))).rejects.toThrow('12 elements match');
  await call('click', by('open', { role: 'button', near: 'Plan 1' }));
  await call('click', by('Open', { near: 'plan 3' }));
  expect(await out()).toBe('13');
});

test('near never settles for a control in another row', async ({ visit }) => {
  const { call, out } = await visit(
    '<table><tr><td>Ann<td>locked<tr><td>Bob<td><button onclick="out.append(1)">Edit</button></table><p id=out></p>',
  );
  await expect(call('click', by('Edit', { near: 'Ann' }))).rejects.toThrow('Nothing matches');
  expect(await out()).toBe('');
});

test('a uid stays with its element, and dies with its page', async ({ visit, site }) => {
  const buttons =
    '<div id=row onclick="out.append(event.target.textContent)"><button>A</button><button>B</button></div><a href=/next>Next</a><p id=out></p>';
  site.serve(buttons, '/next');
  const { call, page, uid, out } = await visit(buttons);
  await page.evaluate(() => row.insertAdjacentHTML('afterbegin', '<button>Z</button>'));
  expect(uidOf(await call('take_snapshot'), 'button B')).toBe(uid('button B'));
  await call('click', { uid: uid('button B') });
  expect(await out()).toBe('B');
  await page.evaluate(() => row.lastChild.remove());
  await expect(call('click', { uid: uid('button B') })).rejects.toThrow('no longer on the page');
  expect(uidOf(await call('click', { uid: uid('Next') }), 'button A')).not.toBe(uid('button A'));
  await expect(call('click', { uid: uid('button A') })).rejects.toThrow('no longer the current one');
  await expect(call('click', { uid: '999' })).rejects.toThrow('There is no uid');
  expect(await out()).toBe('');
});

test('a uid is refused once its row is about someone else', async ({ visit }) => {
  const { call, page, seen, out } =
    await visit(`<div>${repeat(3, (n) => `<div><span>P${n}</span> <button onclick="send(this)">Reply</button></div>`)}</div><p id=out></p><script>
    const names = [...document.querySelectorAll('span')];
    function rotate() { const all = names.map((name) => name.textContent); names.forEach((name, i) => name.textContent = all[(i + 1) % 3]); }
    function send(button) { out.append(button.previousElementSibling.textContent); rotate(); }</script>`);
  const replyTo = (text, name) => ({ uid: text.match(new RegExp(`${name} \\[(\\d+)`))[1] });
  const after = await call('click', replyTo(seen, 'P1'));
  await expect(call('click', replyTo(seen, 'P2'))).rejects.toThrow('now means something else');
  const latest = await call('click', replyTo(after, 'P2'));
  await page.evaluate(() => rotate());
  await expect(call('click', replyTo(latest, 'P3'))).rejects.toThrow('now means something else');
  expect(await out()).toBe('P1P2');
});

test('a control that counts, in a row that changes with it, keeps its uid', async ({ visit }) => {
  const row = (n) => `<li>Item ${n} <b>0</b> <button onclick="this.previousElementSibling.textContent++">+</button>`;
  const { call, uid, page } = await visit(`<button onclick="this.textContent++">0</button><ul>${repeat(2, row)}</ul>`);
  for (const name of ['0', '0', '+', '+', '+']) await call('click', { uid: uid(`button ${name}`) });
  expect(await page.locator('body').innerText()).toMatch(/^2\s+Item 1 3/);
});

for (const [kind, modal] of Object.entries({
  native: '<dialog id=m>Sure? <button>Yes</button></dialog><script>m.showModal()</script>',
  'role-less':
    '<div style="position:fixed;inset:0;background:#0008;display:grid;place-items:center"><p>Sure? <button>Yes</button></div>',
})) {
  test(`a ${kind} modal comes first, and the rest is said to be blocked`, async ({ visit }) => {
    const { seen, call } = await visit(
      `${repeat(300, (n) => `<a href=/${n}>Link ${n}</a> `)}<dialog>Unopened</dialog>${modal}`,
    );
    expect(seen).toMatch(/\n\(dialog\)\nSure\? \[\d+ button Yes\]\n\(The rest of the page is blocked/);
    expect(seen).not.toMatch(/Unopened|Link 1/);
    await expect(call('click', by('Link 1'))).rejects.toThrow(/covered by .*Sure/);
  });
}

test('a huge page fits the budget, says what is left out, and can be searched and read in parts @slow', async ({
  visit,
}) => {
  const { seen, call, attempt, out } = await visit(
    `<p id=out></p><table onclick="out.append(event.target.closest('tr').rowIndex)">${repeat(20_000, (n) => `<tr><td>Order ${n}<td><button>Open</button>`)}</table>`,
  );
  expect(encode(seen).length).toBeLessThan(2000);
  expect(seen).toMatch(/Only what is in view; [\d.]+ screens below/);
  const found = await call('find', { text: 'Order 19990' });
  expect(await call('click', { uid: uidOf(found, 'button Open') })).toContain('Order 19991');
  expect(await out()).toBe('19989');
  const { data } = await attempt('read_page', { part: 2 });
  expect(data.parts).toBeGreaterThan(10);
  expect(data.markdown).toMatch(/^\| Order \d+ /);
});

test('a crowded view counts the controls that it leaves out', async ({ visit }) => {
  const { seen } = await visit(`<body style="font-size:6px">${repeat(1500, (n) => `<a href=/${n}>Link ${n}</a> `)}`);
  expect(encode(seen).length).toBeLessThan(2000);
  expect(seen.match(/\[\d+ Link/g).length + Number(seen.match(/with (\d+) controls/)[1])).toBe(1500);
});

test('a change far out of view on a large page is reported', async ({ visit }) => {
  const { call } = await visit(
    `<button onclick="far.textContent='Saved at last'">Go</button>${repeat(3000, (n) => `<p>Line ${n}`)}<p id=far>-</p>`,
  );
  expect(await call('click', by('Go'))).toMatch(/New or changed:\nSaved at last$/);
});

test('a virtual list shows its position, and scrolls by uid to its end', async ({ visit }) => {
  const { call, uid, seen, page } = await visit(`<body style="margin:0;height:100vh;overflow:hidden">
    <div id=pane style="height:360px;overflow:auto"><div id=rows style="height:150000px;position:relative"></div></div><script>
    (pane.onscroll = () => { const first = Math.floor(pane.scrollTop / 30);
      rows.innerHTML = Array.from({ length: 12 }, (_, i) => '<div style="position:absolute;top:' + (first + i) * 30 + 'px">Row ' + (first + i + 1) + '.</div>').join(''); })();</script>`);
  expect(seen).toMatch(/scrollable \([\d.]+ screens below\)/);
  let result = '';
  for (let turn = 0; turn < 40 && !result.includes('Row 300.'); turn++)
    result = await call('scroll', { uid: uid('scrollable'), direction: 'down' });
  await expect(page.getByText('Row 300.')).toBeInViewport();
  expect(await call('scroll', { direction: 'bottom' })).toMatch(/This is the end[\s\S]*Row 5000/);
  expect(await call('scroll', { direction: 'down' })).toContain('Did not move');
});

test('read_page gives the main content as Markdown with links', async ({ visit, site }) => {
  const { attempt } =
    await visit(`<nav><a href=/>Home</a></nav><main><h1>Guide</h1><p>Read <a href="/a(1)">12 rules</a>.</p><ul><li>One</ul>
    <pre>if x:\n  y()</pre><table><tr><th>a<th>b<tr><td>1<td>2</table></main><footer>Legal</footer>`);
  expect((await attempt('read_page')).data.markdown).toBe(
    `# Guide\nRead [12 rules](${site.url('/a%281%29')}).\n- One\n\`\`\`\nif x:\n  y()\n\`\`\`\n| a | b |\n| --- | --- |\n| 1 | 2 |`,
  );
});

test('the fingerprint follows the state of the page, and not its uids', async ({ visit }) => {
  const { attempt } = await visit('<input aria-label=Name autocomplete=off>');
  const { fingerprint } = await attempt('take_snapshot');
  expect((await attempt('fill', { ...by('Name'), value: 'x' })).fingerprint).not.toBe(fingerprint);
  expect((await attempt('navigate_page', { type: 'reload' })).fingerprint).toBe(fingerprint);
});

test('an application in a fixed shell is not taken for a dialog', async ({ visit }) => {
  const { seen } = await visit('<div style="position:fixed;inset:0"><button>Compose</button></div>');
  expect(seen).toMatch(/>\n\[1 button Compose\]$/);
});

test('the days of a calendar with one listener are each a control', async ({ visit }) => {
  const { call, uid, out } = await visit(
    `<style>span { cursor: pointer }</style><div onclick="out.append(event.target.ariaLabel)"><div>${repeat(31, (n) => `<span aria-label="May ${n}">${n}</span> `)}</div></div><p id=out></p>`,
  );
  await call('click', { uid: uid('clickable May 15') });
  expect(await out()).toBe('May 15');
});

test('a line that moves is reported between its new neighbours', async ({ visit }) => {
  const { call } = await visit('<button onclick="d.after(a)">Move</button><p id=a>A<p>B<p>C<p id=d>D<p>E<p>F');
  expect(await call('click', by('Move'))).toMatch(/changed:\nD\nA\nE$/);
});

test('what only a style or a bar says is seen too', async ({ visit }) => {
  const { call, seen } = await visit(`<style>.badge::after { content: 'Sold out' }</style>
    <p>Now <s>$30</s> $19<sup>99</sup> <span class=badge></span></p><progress aria-label=Upload value=3 max=10></progress>
    <p><i role=img aria-label="4 stars"></i><svg width=9 height=9><title>Passed</title></svg></p>
    <ol start=5><li>Mix<li>Bake</ol><table><tr><th>Item<th colspan=2>Size<tr><td>Box<td>1<td>2</table>`);
  expect(seen).toContain('Now ~~$30~~ $19^99 Sold out\n(Upload: 3 of 10)\n(image: 4 stars) (image: Passed)');
  expect(await call('find', { text: 'Now $30' })).toContain('~~$30~~');
  expect(await call('read_page')).toContain('5. Mix\n6. Bake\n| Item | Size | |\n| --- | --- | --- |');
});

test('texts that only a margin keeps apart stay apart, and struck prices are marked in tables', async ({ visit }) => {
  const row = (name) =>
    `<tr><td><b>${name[0]}</b>${name.slice(1)}<td><span style="margin-right: 8px">12</span><span>34</span><td><s>$9</s> $7`;
  const { call, seen } = await visit(`<table><tr><th>Name<th>Score<th>Cost${row('Mug')}${row('Cup')}</table>`);
  expect(seen).toContain('Mug | 12 34 | ~~$9~~ $7');
  expect(await call('extract', { fields: ['Name', 'Score', 'Cost'] })).toMatch(/Mug.*12 34.*~~\$9~~ \$7/);
});

test('a page past the limit is refused with its size @slow', async ({ visit }) => {
  const { call, page } = await visit('<div hidden id=heap></div>');
  await page.evaluate(() => document.querySelector('#heap').insertAdjacentHTML('beforeend', '<i></i>'.repeat(500_000)));
  await expect(call('take_snapshot')).rejects.toThrow('at most 500000');
});
