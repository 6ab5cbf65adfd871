import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectAgent } from '../support/agent.ts';
import { DIST, launch } from '../support/browser.ts';
import { call } from '../support/model.ts';
import { extensionPageIn } from '../support/panel.ts';
import { expect, test } from '../support/recovery.ts';
import { follow } from '../support/worker.ts';
import { tool } from '../support/workflows.ts';

const FORM = '<form method="post" action="/order"><button>Order</button></form>';
const order = { target: { name: 'Order' } };
const ordersOn = (site) => site.posts().length;

/** Runs in the worker. It holds the submit at one moment for ever, so that the worker can be killed just there. */
function holdAt(moment) {
  const { promise, resolve } = Promise.withResolvers();
  globalThis.held = promise;
  let isHeld = false;
  const hold = () => {
    isHeld = true;
    resolve();
  };
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    const status = value?.tool === 'click' && value.status;
    if (status === { 'before the intent': 'running', 'after the action': 'done' }[moment]) hold();
    if (!isHeld && status === 'done') this.transaction.addEventListener('complete', hold);
    if (!isHeld) return put.call(this, value, key);
    this.transaction.abort();
    throw new Error('This worker is as good as dead.');
  };
  const { sendCommand } = chrome.debugger;
  chrome.debugger.sendCommand = (target, method, params) => {
    if (moment === 'after the intent' && method.startsWith('Input.')) hold();
    return isHeld ? new Promise(() => {}) : sendCommand(target, method, params);
  };
  // It would take its failed writes for a full disk, and mark the run as ended here.
  const { session } = chrome.storage;
  const set = session.set.bind(session);
  session.set = (items) => (isHeld ? new Promise(() => {}) : set(items));
  const { fetch } = globalThis;
  globalThis.fetch = (...request) => (isHeld ? new Promise(() => {}) : fetch(...request));
}

for (const kind of ['chat', 'workflow']) {
  for (const [moment, isAsked] of [
    ['before the intent', false],
    ['after the intent', true],
    ['after the action', true],
    ['after the result', false],
  ]) {
    test(`a ${kind} whose worker dies ${moment} goes on, and submits once`, async ({ chrome, job, model, site }) => {
      site.serve('<p>Ordered</p>', '/order');
      const start = await job.prepare(kind, FORM, [tool('order', 'click', order), tool('look', 'take_snapshot')]);
      model.script = ({ seen }) => (/Ordered|it happened/.test(seen) ? 'Done.' : call('click', order));
      const worker = chrome.serviceWorkers().at(-1);
      await worker.evaluate(holdAt, moment);
      const conversationId = await start();
      await worker.evaluate(() => globalThis.held);
      await job.killWorker();

      // The user looks at the site, and tells the truth.
      const { asked, ...ending } = await job.follow(conversationId, () => (ordersOn(site) ? 'happened' : 'again'));
      expect([ending.status, ordersOn(site), asked]).toEqual(['done', 1, isAsked ? ['unknown'] : []]);
    });
  }
}

for (const how of ['closed', 'crashed']) {
  test(`the model is told of a tab that has ${how}, and goes on`, async ({ agent, chrome, model, site }) => {
    const url = site.serve(FORM);
    const page = await agent.open(url);
    async function lose() {
      if (how === 'closed') return page.close();
      (await chrome.newCDPSession(page)).send('Page.crash').catch(() => {});
      await page.waitForEvent('crash');
    }
    model.script = [() => lose().then(() => call('click', order)), call('navigate_page', { url }), 'Back again.'];
    const { status, steps } = await agent.ask('Order');
    expect([status, ordersOn(site)]).toEqual(['done', 0]);
    expect(steps).toMatchObject([
      { status: 'failed', text: expect.stringContaining(how) },
      { status: 'done', text: expect.stringContaining('Order') },
    ]);
  });
}

test('after a restart of the browser, and of the extension, a chat waits for Continue and asks about its submit', async ({
  model,
  site,
}) => {
  site.serve(() => {}, '/order');
  const profile = mkdtempSync(join(tmpdir(), 'errand-profile-'));
  const args = [`--load-extension=${DIST}`];
  let chrome = await launch({ profile, args });
  try {
    let agent = await connectAgent(chrome, await extensionPageIn(chrome));
    await agent.api.saveModel({ model: model.config });
    for (const [index, restart] of ['browser', 'extension'].entries()) {
      await agent.open(site.serve(FORM));
      agent.answer = () => 'once';
      model.script = [call('click', order), 'Done.'];
      const { conversationId } = await agent.send('Order');
      await expect.poll(() => ordersOn(site)).toBe(index + 1);
      if (restart === 'browser') {
        await chrome.close();
        chrome = await launch({ profile, args });
      } else {
        const session = await chrome.browser().newBrowserCDPSession();
        await Promise.all([
          chrome.waitForEvent('serviceworker'),
          session.send('Extensions.loadUnpacked', { path: DIST }),
        ]);
      }
      const page = await extensionPageIn(chrome);
      expect((await follow(chrome, page, conversationId)).status).toBe('unfinished');
      agent = await connectAgent(chrome, page);
      agent.answer = () => 'happened';
      expect([(await agent.resume(conversationId)).status, agent.questions[0].kind, ordersOn(site)]).toEqual([
        'done',
        'unknown',
        index + 1,
      ]);
    }
  } finally {
    await chrome.close();
    rmSync(profile, { recursive: true, force: true });
  }
});
