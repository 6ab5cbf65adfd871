import { by, expect, test, uidOf } from './driver.ts';

const LOG =
  '<p id=out></p><script>addEventListener("click", (event) => event.target.id && out.append(event.target.id))</script>';

test('a covered or disabled button is refused, and the blocker is named', async ({ visit }) => {
  const { call, out } = await visit(
    `<button id=a>Under</button><div id=sheet style="position:fixed;inset:0 0 auto;height:60px"></div><p style="margin-top:99px"><button id=b disabled>Off</button>${LOG}`,
  );
  await expect(call('click', by('Under'))).rejects.toThrow('covered by <div id="sheet">');
  await expect(call('click', by('Off'))).rejects.toThrow('is disabled');
  expect(await out()).toBe('');
});

test('a button under a sticky header is scrolled clear of it', async ({ visit }) => {
  const { call, page, out } = await visit(
    `<header id=h style="position:sticky;top:0;height:120px;background:red"></header><div style="height:900px"></div><button id=b>Go</button><div style="height:3000px"></div>${LOG}`,
  );
  await page.evaluate(() => scrollBy(0, b.getBoundingClientRect().top - 40));
  await call('click', by('Go'));
  expect(await out()).toBe('b');
});

test('a cover that comes with the pointer gets no click, and the call fails', async ({ visit }) => {
  const { call, out } = await visit(
    `<button id=b onpointerover="ad.hidden=false">Go</button><div id=ad hidden style="position:fixed;inset:0">Ad</div>${LOG}`,
  );
  await expect(call('click', by('Go'))).rejects.toThrow('covered by <div id="ad">');
  expect(await out()).toBe('');
});

test('a link that wraps over two lines is hit on its text', async ({ visit }) => {
  const { call, page } = await visit(
    '<p style="width:30ch;font:16px/3 monospace">xxxxxxxxxxxxxxxxxxxxxxxx <a href=#there>two words</a> xxxxxxxxxxxxxxxxxxx</p>',
  );
  expect(await page.locator('a').evaluate((link) => link.getClientRects().length)).toBe(2);
  await call('click', by('two words'));
  expect(page.url()).toContain('#there');
});

test('a button deep in a pane of a smooth page, and one that is sliding in, are both hit', async ({ visit }) => {
  const { call, page, out } =
    await visit(`<style>* { scroll-behavior: smooth }</style><button id=s>Slides</button><div style="height:2000px"></div>
    <div style="height:200px;overflow:auto"><div id=filler style="height:900px"></div><button id=b>Deep</button></div>${LOG}`);
  await page.evaluate(() => void s.animate({ translate: ['600px', '0'] }, 400));
  await call('click', by('Slides'));
  await call('click', by('Deep'));
  expect(await out()).toBe('sb');
});

test('a card is clicked beside the button that sits in its middle', async ({ visit }) => {
  const { call, uid, out } = await visit(
    `<div id=card style="cursor:pointer;width:300px;height:90px;display:grid;place-items:center">Title<button id=inner style="position:absolute">Archive</button></div>${LOG}`,
  );
  await call('click', { uid: uid('clickable') });
  expect(await out()).toBe('card');
});

test('hovering shows the controls that need it, and the pointer stays', async ({ visit }) => {
  const { call, seen, out } = await visit(
    `<style>li button { display: none } li:hover button { display: inline }</style><ul><li>Report <button id=m>Menu</button></ul>${LOG}`,
  );
  expect(seen).not.toContain('Menu');
  await call('click', { uid: uidOf(await call('hover', by('Report')), 'button Menu') });
  expect(await out()).toBe('m');
});

test('a double click is one, and a dead button is said to do nothing', async ({ visit }) => {
  const { call, out } = await visit('<button ondblclick="out.append(2)">Twice</button><p id=out></p>');
  expect(await call('click', by('Twice'))).toContain('Nothing on the page changed');
  await call('click', { ...by('Twice'), dblClick: true });
  expect(await out()).toBe('2');
});

test('native and pointer drags both drop, and the pointer works afterwards', async ({ visit }) => {
  const { call, out } = await visit(`<style>div { height: 50px; user-select: none }</style>
    <div draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'native')">Apple</div><div>-</div>
    <div ondragover="event.preventDefault()" ondrop="out.append(event.dataTransfer.getData('text/plain'))">Basket</div>
    <div onpointerdown="window.from = event.clientY">Pear</div><div style="height:1500px"></div><div onpointerup="window.isDragging && out.append(' pointer')">Bowl</div>
    <button onclick="out.append(' click')">After</button><p id=out></p>
    <script>onpointermove = (event) => { if (event.buttons && Math.abs(event.clientY - window.from) > 8) window.isDragging = true; }</script>`);
  await call('drag_element', { from_uid: { name: 'Apple' }, to_uid: { name: 'Basket' } });
  await call('drag_element', { from_uid: { name: 'Pear' }, to_uid: { name: 'Bowl' } });
  await call('click', by('After'));
  expect(await out()).toBe('native pointer click');
});

test('the highlight shows in a visible tab, takes no click, and is in no snapshot', async ({ visit }) => {
  const { call, page, out } = await visit(
    `<button id=b onclick="window.lit = !!document.querySelector('errand-highlight')">Go</button>${LOG}`,
  );
  await page.bringToFront();
  await call('click', by('Go'));
  await call('click', by('Go'));
  expect(await call('take_snapshot')).toMatch(/>\n\[1 button Go\]\nbb$/);
  expect([await out(), await page.evaluate(() => window.lit)]).toEqual(['bb', true]);
  await expect(page.locator('errand-highlight')).toHaveCount(0);
});

test('an area of an image map is clicked', async ({ visit }) => {
  const { call, page } = await visit(`<p style="height: 2000px"></p>
    <img usemap=#map width=200 height=200 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
    <map name=map><area shape=circle coords=170,170,8 alt=Spot href=#spot><area coords=0,0,200,200 alt=Rest href=#rest></map>`);
  await call('click', by('Spot'));
  expect(page.url()).toContain('#spot');
});

test('the same words on two lines of a block are two targets', async ({ visit }) => {
  const { call, out } =
    await visit(`<div><b id=first>Open</b> file one<br><b id=second>Open</b> file two</div><p id=out>-</p>
    <script>document.addEventListener('click', ({ target }) => { out.textContent = target.id })</script>`);
  await call('click', { uid: (await call('find', { text: 'Open' })).match(/\[(\d+)\].*two/)[1] });
  expect(await out()).toBe('second');
});
