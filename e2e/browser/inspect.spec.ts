import { test as cliTest } from '../support/cli.ts';
import { by, expect, test } from './driver.ts';

const COOKIE = 'marker-cookie-0123456789';

test("the console is read from the page's load on, without what an ungranted frame logged", async ({ visit, site }) => {
  const foreign = site.serve('<script>console.log("foreign words")</script>', '/frame', 'other.test');
  const { call } = await visit(
    `<img src=/missing.png><iframe src="${foreign}"></iframe><button onclick="console.warn('Late')">Go</button>
     <script>console.log('Cart %s', 'ready', { items: [1, 2] }); Promise.reject(new Error('No stock')); missingFunction()</script>`,
    { sites: ['app.test'] },
  );
  const logs = await call('get_logs');
  for (const words of [
    'Capture began',
    'log: Cart ready {"items":[1,2]}',
    'missingFunction is not defined',
    'No stock',
    '404',
  ])
    expect(logs).toContain(words);
  expect(logs).not.toContain('foreign words');
  await call('click', by('Go'));
  expect((await call('get_logs')).match(/Cart ready|warning: Late/g)).toEqual(['Cart ready', 'warning: Late']);
});

test('requests are shown with their bodies, and without credentials or ungranted sites', async ({ visit, site }) => {
  site.serve(
    (_, response) =>
      response
        .writeHead(422, { 'set-cookie': `sid=${COOKIE}` })
        .end('{"error":"Bad size","access_token":"marker-token"}'),
    '/api',
  );
  const foreign = site.serve('foreign words', '/foreign-path', 'other.test');
  const { call, attempt } = await visit(
    `<script>fetch('${foreign}', { mode: 'no-cors' });
     fetch('/api?key=marker-key', { method: 'POST', headers: { authorization: 'Basic marker-auth', 'x-api-key': 'marker-api', 'x-trace': 'kept' },
       body: JSON.stringify({ size: 'XL', password: 'marker-password' }) }).then((response) => response.text())</script>`,
    { sites: ['app.test'] },
  );
  const { text: list, data } = await attempt('list_network_requests');
  expect(list).toMatch(
    /Capture began when this page started to load[\s\S]*GET \S+ 200 \(document[\s\S]*POST \S+ 422[\s\S]*not granted: other.test/,
  );
  const { id } = data.find(({ method }) => method === 'POST');
  const shown = await call('get_network_request', { id });
  expect(shown).toMatch(/x-trace: kept[\s\S]*"size":"XL"[\s\S]*Bad size/);
  expect(list + shown).not.toMatch(/marker-|foreign-path/);
  await expect(call('get_network_request', { id: id - 1 })).rejects.toThrow('on a granted site');
});

test('a script is confirmed first, gives its awaited result, and shows no password or cookie', async ({ visit }) => {
  let choice = 'deny';
  const { call, attempt, out, questions } = await visit(
    (_, response) =>
      response
        .writeHead(200, { 'content-security-policy': "script-src 'none'", 'set-cookie': `sid=${COOKIE}` })
        .end('<input id=pw type=password value=marker-password><p id=out>-</p>'),
    { confirmAll: false, answer: () => choice },
  );
  await expect(call('evaluate_script', { script: 'out.textContent = 1' })).rejects.toThrow('declined');
  expect([await out(), questions[0].values]).toEqual(['-', [{ label: 'Script', value: 'out.textContent = 1' }]]);
  choice = 'once';
  const results = {
    '1 + 1': 2,
    '{ a: new Set([1]) }': { a: [1] },
    'async () => { await new Promise((done) => setTimeout(done, 20)); return [out.id]; }': ['out'],
    'function () { return 3; }': 3,
    'let sum = 0; rows: for (const a of [1, 2]) for (const b of [3, 4]) { sum += a * b; continue rows; } sum': 9,
    'const x = await Promise.resolve(4); x * 2': 8,
    'const x = 5; return x': 5,
    '[pw.value, document.cookie]': ['••••', 'sid=••••'],
  };
  for (const [script, data] of Object.entries(results))
    expect(await attempt('evaluate_script', { script }), script).toMatchObject({ data });
  await expect(call('evaluate_script', { script: 'nothing.here' })).rejects.toThrow('nothing is not defined');
});

test('a script that never ends is ended, and the page works on @slow', async ({ visit }) => {
  const { call, out } = await visit('<button onclick="out.textContent = \'Alive\'">Go</button><p id=out>-</p>');
  const script = 'async () => { await new Promise((done) => setTimeout(done)); for (;;); }';
  await expect(call('evaluate_script', { script })).rejects.toThrow('was ended');
  await call('click', by('Go'));
  expect(await out()).toBe('Alive');
});

test('emulation reaches the page, lasts through a reload, and ends with the run', async ({ visit }) => {
  const { api, call, page, runId, out } = await visit(
    '<meta name=viewport content="width=device-width"><button onclick="out.textContent++">Go</button><p id=out>0</p>',
  );
  const state = () =>
    page.evaluate(async () => ({
      width: innerWidth,
      isPhone: navigator.userAgent.includes('iPhone'),
      isOnline: await fetch('/').then(
        () => true,
        () => false,
      ),
      latitude: await new Promise((done) =>
        navigator.geolocation.getCurrentPosition(
          ({ coords }) => done(coords.latitude),
          () => done(null),
        ),
      ),
    }));
  const before = await state();
  await expect(call('emulate', { device: 'Toaster' })).rejects.toThrow('iPhone 15');
  await call('emulate', { device: 'iphone 15', cpu: 2, geolocation: { latitude: 48.85, longitude: 2.35 } });
  await call('navigate_page', { type: 'reload' });
  await call('emulate', { network: 'offline' });
  expect(await state()).toEqual({ width: 393, isPhone: true, isOnline: false, latitude: 48.85 });
  await call('click', by('Go'));
  expect(await out()).toBe('1');
  await call('resize_page', { width: 700, height: 500 });
  expect(await page.evaluate(() => [innerWidth, innerHeight])).toEqual([700, 500]);
  await api.stop({ runId });
  await expect.poll(state).toEqual(before);
});

// Playwright emulates a colour scheme of its own, so this needs the command's browser.
cliTest('a colour scheme is emulated, and a desktop page can be clicked on a phone', async ({ openMcp, site }) => {
  const { call } = await openMcp();
  await call('emulate', { colorScheme: 'dark', device: 'Pixel 7' });
  const html = `<button style="margin: 1500px 0 0 800px" onclick="this.after('Hit')">Go</button><script>document.write(matchMedia('(prefers-color-scheme: dark)').matches ? 'Night' : 'Day')</script>`;
  expect(await call('navigate_page', { url: site.serve(html) })).toContain('Night');
  expect(await call('click', by('Go'))).toContain('Hit');
});

cliTest(
  'a trace finds the slow stylesheet, the shift, the slow click and its long task @slow',
  async ({ openMcp, site }) => {
    site.serve(
      (_, response) => setTimeout(() => response.setHeader('content-type', 'text/css').end('h1 { color: red }'), 400),
      '/slow.css',
    );
    const { call } = await openMcp();
    const html = `<link rel=stylesheet href=/slow.css><div id=gap style="height:20px"></div><h1>${'Large words '.repeat(60)}</h1><button id=go>Go</button><script>
      setTimeout(() => { gap.style.height = '320px'; gap.textContent = 'Shifted'; }, 400);
      go.onclick = function crunch() { for (const end = Date.now() + 300; Date.now() < end; ); go.after('Done'); };</script>`;
    await call('navigate_page', { url: site.serve((_, response) => setTimeout(() => response.end(html), 200)) });
    await expect(call('performance_stop_trace')).rejects.toThrow('performance_start_trace');
    await call('performance_start_trace', { reload: true });
    await call('wait_for', { text: 'Shifted' });
    await call('click', by('Go'));
    const summary = await call('performance_stop_trace');
    const figure = (name) => Number(new RegExp(`${name} ([\\d.]+)`).exec(summary)?.[1]);
    expect(figure('LCP'), summary).toBeGreaterThanOrEqual(600);
    expect(figure('Server response'), summary).toBeGreaterThanOrEqual(190);
    expect(figure('CLS'), summary).toBeGreaterThan(0.01);
    expect(figure('INP'), summary).toBeGreaterThanOrEqual(290);
    const insight = (name) => call('performance_analyze_insight', { name });
    expect(await insight('LCPBreakdown')).toMatch(/H1[\s\S]*Time to first byte: \d+ ms\nElement render delay/);
    expect(await insight('RenderBlocking')).toContain('/slow.css');
    expect(await insight('long tasks')).toContain('crunch');
    expect(await insight('CLS')).toContain('by 300 px');
  },
);

test('a script’s result is its own, whatever the page did to JSON', async ({ visit }) => {
  const { call } = await visit(
    `<script>JSON.stringify = () => '"forged"'; Array.prototype.toJSON = () => 'forged'</script>Hi`,
  );
  expect(await call('evaluate_script', { script: '({ list: [1, 0 / 0], at: new Date(0) })' })).toContain(
    '{"list":[1,"NaN"],"at":"1970-01-01T00:00:00.000Z"}',
  );
});
