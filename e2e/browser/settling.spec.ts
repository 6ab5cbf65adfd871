import { build } from 'vite';
import { by, expect, test } from './driver.ts';

const SHOW = 'const show = (text) => out.textContent = text;';
const pageWith = (onclick, setup = '') =>
  `<button id=go>Go</button><div id=out>-</div><script>${SHOW} ${setup}; go.onclick = () => { ${onclick} };</script>`;

test.beforeEach(({ site }) => {
  site.serve((_, response) => setTimeout(() => response.end('Arrived'), 250), '/slow');
  site.serve((_, response) => response.end('ok'), '/poll');
  site.serve((_, response) => response.setHeader('content-type', 'text/event-stream').write('data: 1\n\n'), '/events');
});

const CAUSES = {
  fetch: "fetch('/slow').then((response) => response.text()).then(show)",
  XHR: "const x = new XMLHttpRequest(); x.onload = () => setTimeout(show, 100, x.responseText); x.open('GET', '/slow'); x.send()",
  'a timer': "setTimeout(show, 1000, 'Arrived')",
  'a transition':
    "out.ontransitionend = () => setTimeout(show, 50, 'Arrived'); out.style.cssText = 'transition: opacity .3s; opacity: .5'",
  'a chain':
    "(async () => { await new Promise((r) => setTimeout(r, 400)); const text = await (await fetch('/slow')).text(); requestAnimationFrame(() => setTimeout(show, 900, text)); })()",
};

for (const [cause, script] of Object.entries(CAUSES)) {
  test(`a result that comes by ${cause} is in the click's own result, every time`, async ({ visit }) => {
    const { call, page } = await visit(pageWith(script));
    expect(await call('click', by('Go'))).toContain('Arrived');
    await page.evaluate(() => Object.assign(out, { textContent: '-', style: '' }));
    await call('take_snapshot');
    expect(await call('click', by('Go'))).toContain('Arrived');
  });
}

test('a page that polls, streams and animates holds no action up', async ({ visit }) => {
  const { call } = await visit(
    pageWith(
      "setTimeout(() => { history.pushState(0, '', '/inbox'); show('Arrived'); }, 700)",
      `new EventSource('/events');
    const clock = document.body.appendChild(document.createElement('p')); setInterval(() => clock.textContent = Date.now(), 30);
    (async () => { for (;;) { await (await fetch('/poll')).text(); await new Promise((r) => setTimeout(r, 20)); } })();
    (function spin() { requestAnimationFrame(spin); })(); clock.animate({ opacity: [1, .5] }, { duration: 500, iterations: Infinity })`,
    ),
  );
  for (const _ of [1, 2, 3]) {
    const result = await call('click', by('Go'));
    expect(result).toContain('/inbox>');
    expect(result).not.toContain('still busy');
  }
});

test('work that outlasts the wait is said to, and wait_for sees it through', async ({ visit }) => {
  const { call } = await visit(
    pageWith("let n = 0; (function step() { ++n < 8 ? setTimeout(step, 500) : show('Arrived'); })()"),
  );
  expect(await call('click', by('Go'))).toContain('still busy');
  expect(await call('wait_for', { text: 'arrived' })).toContain('Arrived');
});

test('a message that comes and goes during the wait is still reported', async ({ visit }) => {
  const { call } = await visit(pageWith("out.role = 'status'; show('Saved'); setTimeout(show, 300, '-')"));
  expect(await call('click', by('Go'))).toContain('Shown for a moment: "Saved"');
});

test('a page that loads its content after itself is seen with it', async ({ visit }) => {
  expect((await visit(pageWith('', CAUSES.fetch))).seen).toContain('Arrived');
});

const EARLIER = {
  'saved fetch': pageWith(
    "saved('/slow').then((response) => response.text()).then(show)",
    'const saved = fetch.bind(window)',
  ),
  'saved setTimeout': pageWith("saved(show, 400, 'Arrived')", 'const saved = setTimeout.bind(window)'),
  'froze its globals': pageWith(
    `show('Loading'); setTimeout(() => ${CAUSES.fetch}, 300)`,
    `for (const name of ['fetch', 'setTimeout']) Object.defineProperty(window, name, { writable: false, configurable: false });
    [Promise, Response, XMLHttpRequest].forEach(({ prototype }) => Object.freeze(prototype))`,
  ),
};

for (const [habit, html] of Object.entries(EARLIER)) {
  test(`a result is awaited on a page that ${habit} before the run came`, async ({ adopt }) => {
    const { call, page } = await adopt(html);
    for (const _ of [1, 2]) {
      expect(await call('click', by('Go'))).toContain('Arrived');
      await page.evaluate(() => show('-'));
      await call('take_snapshot');
    }
  });
}

test('a click that starts nothing is not waited for, on a page that was there before the run', async ({ adopt }) => {
  const clock = "let at = Infinity; setInterval(() => Date.now() - at > 800 && show('Late'), 20)";
  const { call, page } = await adopt(pageWith('at = Date.now()', clock));
  await expect(async () => {
    await page.evaluate("at = Infinity; show('-')");
    await call('take_snapshot');
    expect(await call('click', by('Go'))).toContain('Nothing on the page changed');
  }).toPass({ timeout: 10_000 });
});

test('React sees typing, and a chain of debounce, effects and requests is awaited', async ({ visit, site }) => {
  const input = `${import.meta.dirname}/react-app.jsx`;
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rollupOptions: { input } },
  });
  site.serve((_, response) => response.setHeader('content-type', 'text/javascript').end(output[0].code), '/app.js');
  const { call, out } = await visit('<div id=root></div><script type=module src=/app.js></script>');
  const result = await call('fill', { ...by('Query'), value: 'tea' });
  expect(await out()).toBe('tea');
  expect(result).toContain('Arrived, then Arrived');
  expect(result).not.toContain('still busy');
});

test('a save that the server refuses is reported, though the page says nothing', async ({ visit, site }) => {
  site.serve((_, response) => response.writeHead(500).end(), '/save');
  const { call } = await visit(pageWith("fetch('/save', { method: 'PUT' })"));
  expect(await call('click', by('Go'))).toContain('a PUT request, which failed (HTTP 500)');
});
