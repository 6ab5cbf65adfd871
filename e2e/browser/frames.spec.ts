import { by, expect, test, uidOf } from './driver.ts';

test('frames of several sites, at any depth, merge into one snapshot', async ({ visit, site }) => {
  const inner = site.serve(
    '<button onclick="this.textContent=\'Done\'">Inner</button><p id=l>Listens</p><script>l.addEventListener("click", () => {})</script>',
    '/inner',
  );
  const form = site.serve(`<input aria-label=Holder><iframe src="${inner}"></iframe>`, '/form', 'pay.test');
  const { call, seen, page } = await visit(
    `<iframe src="${form}" height=300></iframe><iframe src="${form}" height=300></iframe><iframe srcdoc="<a href=#x>Inline</a>"></iframe>`,
  );
  expect(seen).toMatch(/clickable Listens[\s\S]*\d Inline/);
  const second = seen.slice(seen.lastIndexOf('(frame: pay.test'));
  await call('fill', { uid: uidOf(second, 'textbox Holder'), value: 'Ada' });
  expect(await call('click', { uid: uidOf(second, 'button Inner') })).toContain('button Done');
  const frameAt = (index) => page.locator('iframe').nth(index).contentFrame();
  await expect(frameAt(0).locator('input')).toHaveValue('');
  await expect(frameAt(1).locator('input')).toHaveValue('Ada');
  await expect(frameAt(1).frameLocator('iframe').locator('button')).toHaveText('Done');
});

test('a tiny button is hit through frames with margins, borders, scaling and scroll', async ({ visit, site }) => {
  const gap = '<div style="height:1200px"></div>';
  const frame = (url, style = '') =>
    `${gap}<iframe src="${url}" style="margin:23px;border:9px solid;padding:7px;width:70%;height:400px;${style}"></iframe>${gap}`;
  const target = site.serve(
    `${gap}<button aria-label=Tiny style="width:12px;height:12px;padding:0;border:0;margin-left:31px" onclick="fetch('/hit?' + [event.offsetX, event.offsetY])"></button>${gap}`,
    '/c',
    'other.test',
  );
  const { call } = await visit(frame(site.serve(frame(target, 'transform:scale(.8)'), '/b')));
  await call('click', by('Tiny'));
  expect(site.requests.filter(({ path }) => path === '/hit').map(({ query }) => query)).toEqual([
    expect.stringMatching(/^\?[4-7],[4-7]$/),
  ]);
});

test('frames that never finish loading are labelled, and hold nothing up', async ({ visit, site }) => {
  const silent = site.serve(() => {}, '/silent', 'slow.test');
  const endless = site.serve(
    (_, response) => response.write(`<!doctype html><p>Begun</p>${' '.repeat(2000)}`),
    '/endless',
    'slower.test',
  );
  const { call, seen, out } = await visit(
    `<button onclick="out.append('hit')">Top</button><p id=out></p><iframe src="${silent}"></iframe><iframe src="${endless}"></iframe>`,
  );
  expect(seen.match(/\(frame: .*still loading/g)).toHaveLength(2);
  expect(await call('click', by('Top'))).not.toContain('still busy');
  expect(await out()).toBe('hit');
});

test('a link inside a frame shows the page that it loads there', async ({ visit, site }) => {
  const next = site.serve((_, response) => setTimeout(() => response.end('<p>Second step'), 200), '/two', 'third.test');
  const { call } = await visit(
    `<iframe src="${site.serve(`<a href="${next}">On</a>`, '/one', 'other.test')}"></iframe>`,
  );
  expect(await call('click', by('On'))).toContain('Second step');
});

test('a button in nested shadow roots inside a frame is named by its slot, and can be clicked', async ({
  visit,
  site,
}) => {
  const inner = site.serve(
    `<x-a>Launch</x-a><script>
    const define = (tag, html) => customElements.define(tag, class extends HTMLElement { constructor() { super(); this.attachShadow({ mode: 'open' }).innerHTML = html; } });
    define('x-c', '<button onclick="fetch(\\'/hit\\')"><slot></slot></button>'); define('x-b', '<x-c><slot></slot></x-c>'); define('x-a', '<x-b><slot></slot></x-b>');</script>`,
    '/inner',
  );
  const { call, uid } = await visit(`<iframe src="${inner}"></iframe>`);
  await call('click', { uid: uid('button Launch') });
  expect(site.requests.filter(({ path }) => path === '/hit')).toHaveLength(1);
});

test('a closed shadow root that was there before the run is seen and operated', async ({ adopt }) => {
  const { call, page, seen } =
    await adopt(`<div id=host></div><p id=out></p><script>{ const root = host.attachShadow({ mode: 'closed' });
    root.innerHTML = '<input aria-label=Title><button>Publish</button><span>Draft</span>';
    root.children[1].onclick = (event) => out.append(root.firstChild.value, event.isTrusted);
    root.lastChild.addEventListener('click', () => out.append('!')); }</script>`);
  await call('fill_form', {
    elements: [{ uid: uidOf(seen, 'textbox Title'), value: 'News' }],
    submit: uidOf(seen, 'button Publish'),
  });
  await call('click', { uid: uidOf(seen, 'clickable Draft') });
  await expect(page.locator('#out')).toHaveText('Newstrue!');
});

test('a page that forbids all scripts can still be operated', async ({ visit, site }) => {
  site.serve('<p>Thanks', '/sent');
  const { call } = await visit((_, response) =>
    response
      .setHeader('content-security-policy', "default-src 'none'; sandbox allow-forms")
      .end('<form action=/sent><input name=q aria-label=Q><button>Go</button></form>'),
  );
  expect(await call('fill_form', { elements: [{ ...by('Q'), value: 'x' }], submit: { name: 'Go' } })).toContain(
    'Thanks',
  );
  expect(site.requests.find(({ path }) => path === '/sent').query).toBe('?q=x');
});
