import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { by } from './driver.ts';
import { measureImage } from './pixels.ts';
import { expect, startUnmasked, test, uidOf } from './unmasked.ts';

const COUNTER = '<button onclick="requestAnimationFrame(() => out.textContent++)">Add</button><p id=out>0</p>';
const CANVAS = `<canvas id=c width=500 height=300></canvas><p id=out></p><script>const pen = c.getContext('2d'); pen.fillStyle = 'red'; pen.fillRect(440, 250, 10, 10);
  c.onclick = ({ offsetX: x, offsetY: y }) => out.append(x >= 440 && x < 450 && y >= 250 && y < 260 ? 'hit' : 'miss');</script>`;

test('a run works in its own group behind the tab of the user, even minimised', async ({ visit, real, site }) => {
  const front = await real.inExtension(
    (url) => chrome.tabs.create({ url }),
    site.serve('<body style="background:red">', '/red'),
  );
  const { call, attempt, tab, out } = await visit(COUNTER);
  expect(await call('click', by('Add'))).toMatch(/changed:\n1/);
  expect((await real.inExtension(measureImage, (await attempt('take_screenshot')).imageBase64)).red).toBeNull();
  expect(await real.frontTab()).toBe(front.id);
  expect(
    await real.inExtension(async (id) => (await chrome.tabGroups.get((await chrome.tabs.get(id)).groupId)).title, tab),
  ).toBe('Errand');

  const { id: windowId } = await real.inExtension((tabId) => chrome.windows.create({ tabId }), tab);
  await real.inExtension((id) => chrome.windows.update(id, { state: 'minimized' }), windowId);
  expect(await call('click', by('Add'))).toMatch(/changed:\n2/);
  await call('take_screenshot');
  expect(await out()).toBe('2');
});

test('a popup becomes the current page without taking the focus, and its opener returns when it closes', async ({
  visit,
  real,
  site,
}) => {
  site.serve('<p>Second page', '/blank');
  site.serve(
    '<button onclick="opener.out.append(\'granted\'); setTimeout(window.close, 200)">Allow</button>',
    '/popup',
  );
  const front = await real.frontTab();
  const { call, attempt, tab, tabId, out } = await visit(
    `<a href=/blank target=_blank>New</a><button onclick="setTimeout(window.open, 400, '/popup', 'p', 'width=400,height=300')">Login</button><p id=out></p>`,
  );
  expect(await attempt('click', by('New'))).toMatchObject({
    navigated: true,
    text: expect.stringContaining('Second page'),
  });
  await expect.poll(real.frontTab).toBe(front);
  expect(await call('close_page')).toContain('button Login');
  const [popup] = await Promise.all([
    call('click', by('Login')),
    real.inExtension((url) => chrome.tabs.create({ url, active: false }), site.url('/blank')),
  ]);
  expect(await call('click', { uid: uidOf(popup, 'button Allow') })).toMatch(/has closed[\s\S]*granted/);
  expect([await tabId(), await out()]).toEqual([tab, 'granted']);
});

test('a discarded tab is listed, and revived when it is selected', async ({ visit, real, site }) => {
  const { call, attempt, tabId } = await visit('<p>Start');
  const { id } = await real.inExtension(
    (url) => chrome.tabs.create({ url, active: false }),
    site.serve(`<title>Asleep</title>${COUNTER}`, '/asleep'),
  );
  await expect.poll(() => real.inExtension(async (id) => (await chrome.tabs.get(id)).title, id)).toBe('Asleep');
  await real.inExtension((id) => chrome.tabs.discard(id), id);
  await call('select_page', {
    pageId: (await attempt('list_pages')).data.find(({ title }) => title === 'Asleep').pageId,
  });
  await call('click', by('Add'));
  expect(await real.textOf(await tabId())).toBe('1');
});

for (const ratio of [1, 2]) {
  test(`a point from a screenshot hits a canvas at any zoom, with a pixel ratio of ${ratio}`, async ({ site }) => {
    const real = await startUnmasked([`--force-device-scale-factor=${ratio}`]);
    try {
      const { call, attempt, tabId } = await real.openRun();
      expect(await call('navigate_page', { url: site.serve(CANVAS) })).toMatch(/canvas .*take_screenshot and click_at/);
      for (const zoom of [0.5, 0.8, ratio === 1 ? 1.5 : 1.1]) {
        await real.inExtension(([id, zoom]) => chrome.tabs.setZoom(id, zoom), [await tabId(), zoom]);
        const { red, width } = await real.inExtension(
          measureImage,
          (await attempt('take_screenshot', { labels: true })).imageBase64,
        );
        expect(width).toBeLessThanOrEqual(1568);
        await call('click_at', red);
      }
      expect(await real.textOf(await tabId())).toBe('hithithit');
    } finally {
      await real.close();
    }
  });
}

test('Stop ends a call and detaches, and a new run takes the tab at once with two first calls', async ({
  visit,
  real,
}) => {
  const { attempt, stop, tab, out } = await visit(COUNTER);
  const waiting = attempt('wait_for', { text: 'Never' });
  const next = await real.openRun();
  await stop();
  await next.call('select_page', { pageId: tab });
  await Promise.all([next.call('click', by('Add')), next.call('click', by('Add'))]);
  expect([(await waiting).text, await out(), await real.isAttached(tab)]).toEqual(['Stopped.', '2', true]);
  await next.stop();
  await expect.poll(() => real.isAttached(tab)).toBe(false);
});

test('an attachment that is already there is used, and one that is lost is made again', async ({ visit, real }) => {
  const { call, stop, tab, out } = await visit(COUNTER);
  await call('click', by('Add'));
  await stop();
  await expect.poll(() => real.isAttached(tab)).toBe(false);
  await real.inExtension((tabId) => chrome.debugger.attach({ tabId }, '1.3'), tab);
  const next = await real.openRun();
  await next.call('select_page', { pageId: tab });
  await next.call('click', by('Add'));
  await real.inExtension((tabId) => chrome.debugger.detach({ tabId }), tab);
  await next.call('click', by('Add'));
  expect(await out()).toBe('3');
  await next.stop();
});

test('Cancel on the debugging bar stops the run for good', async ({ site }) => {
  // Chrome for Testing has a bar of its own, which cannot be closed.
  const real = await startUnmasked(['--disable-infobars']);
  try {
    const { call, attempt, tabId } = await real.openRun();
    await call('navigate_page', { url: site.serve(COUNTER) });
    const tab = await tabId();
    const waiting = attempt('wait_for', { text: 'Never' });
    // The bar's close button, at its right end, cancels as its Cancel button does.
    await expect(async () => {
      execFileSync('xdotool', ['mousemove', '1250', '115', 'click', '1'], {
        env: { ...process.env, DISPLAY: real.DISPLAY },
      });
      expect(await real.isAttached(tab)).toBe(false);
    }).toPass({ timeout: 10_000 });
    expect((await waiting).text).toContain('debugging bar');
    await expect(call('click', by('Add'))).rejects.toThrow('ended');
    expect(await real.isAttached(tab)).toBe(false);
  } finally {
    await real.close();
  }
});

test("another extension's frame does not stop reading or typing, and is removed only with leave", async ({
  visit,
  real,
}) => {
  const path = mkdtempSync(join(tmpdir(), 'errand-other-'));
  const matches = ['<all_urls>'];
  const manifest = {
    manifest_version: 3,
    name: 'Other',
    version: '1',
    content_scripts: [{ matches, js: ['add.js'] }],
    web_accessible_resources: [{ matches, resources: ['menu.html'] }],
  };
  writeFileSync(join(path, 'manifest.json'), JSON.stringify(manifest));
  writeFileSync(join(path, 'menu.html'), 'Menu');
  writeFileSync(
    join(path, 'add.js'),
    `function add() { const host = document.body.appendChild(document.createElement('div'));
      host.attachShadow({ mode: 'closed' }).append(Object.assign(document.createElement('iframe'), { src: chrome.runtime.getURL('menu.html') })); return host; }
    if (document.title === 'Always') add();
    addEventListener('focusin', ({ target }) => { if (target.localName === 'input') { const host = add(); target.onblur = () => host.remove(); } });`,
  );
  const { id } = await real.browser.send('Extensions.loadUnpacked', { path });
  try {
    const onFocus = await visit(`<input aria-label=User>${COUNTER}`);
    await onFocus.call('click', by('User'));
    await expect.poll(() => real.isAttached(onFocus.tab)).toBe(false);
    await onFocus.call('fill', { ...by('User'), value: 'ada' });
    await onFocus.call('click', by('Add'));
    expect([await real.textOf(onFocus.tab, 'input'), await onFocus.out()]).toEqual(['ada', '1']);

    for (const answer of ['deny', 'once']) {
      const { call, tab, out } = await visit(`<title>Always</title>${COUNTER}`, answer);
      await expect.poll(() => real.isAttached(tab)).toBe(false);
      expect(await call('take_snapshot')).toContain('button Add');
      expect(await call('click', by('Add')).catch(String)).toContain(
        answer === 'deny' ? 'Another extension' : 'Clicked',
      );
      expect(await out()).toBe(answer === 'deny' ? '0' : '1');
    }
  } finally {
    await real.browser.send('Extensions.uninstall', { id });
    rmSync(path, { recursive: true });
  }
});

test('a frozen tab is thawed', async ({ visit, real, site }) => {
  const { call } = await visit('<p>Start');
  const url = site.serve(`<title>Cold</title>${COUNTER}`, '/cold');
  const { id } = await real.inExtension((url) => chrome.tabs.create({ url, active: false }), url);
  await expect.poll(() => real.inExtension(async (id) => (await chrome.tabs.get(id)).status, id)).toBe('complete');
  const { targetId } = (await real.browser.send('Target.getTargets')).targetInfos.find((target) => target.url === url);
  const { sessionId } = await real.browser.send('Target.attachToTarget', { targetId, flatten: true });
  await real.browser.send('Page.setWebLifecycleState', { state: 'frozen' }, sessionId);
  await real.browser.send('Target.detachFromTarget', { sessionId });
  await call('select_page', { pageId: id });
  await call('click', by('Add'));
  expect(await real.textOf(id)).toBe('1');
});

test('a uid from another tab of the run points to select_page', async ({ visit, site }) => {
  const { call, uid } = await visit('<button>Go</button>');
  await call('new_page', { url: site.serve('Other', '/other') });
  await expect(call('click', { uid: uid('button Go') })).rejects.toThrow(/It is in page \d+: use select_page/);
});
