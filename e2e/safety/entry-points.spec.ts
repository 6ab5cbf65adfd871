import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectAgent, expect, test } from '../support/agent.ts';
import { EXTENSION_URL, launch } from '../support/browser.ts';
import { made } from '../support/factory.ts';
import { call } from '../support/model.ts';
import { extensionPageIn, openPanel } from '../support/panel.ts';

test('no page can reach the extension', () => {
  const manifest = JSON.parse(readFileSync('dist/manifest.json', 'utf8'));
  expect(
    ['externally_connectable', 'web_accessible_resources', 'content_scripts'].filter((key) => key in manifest),
  ).toEqual([]);
});

test('a page that no run touches carries no script of ours', async ({ chrome, openClient, site }) => {
  async function ourScriptsIn(page) {
    const [session, urls] = [await chrome.newCDPSession(page), []];
    session.on('Debugger.scriptParsed', ({ url }) => urls.push(url));
    await session.send('Debugger.enable');
    await session.detach();
    return urls.filter((url) => url.startsWith(EXTENSION_URL));
  }
  const [{ call }, bystander] = [await openClient(), await chrome.newPage()];
  const url = site.serve('<button>Go</button>');
  await bystander.goto(url);
  await call('navigate_page', { url: `${url}?run` });
  await call('click', { target: { name: 'Go' } });
  expect(await ourScriptsIn(chrome.pages().find((page) => page.url().endsWith('?run')))).not.toEqual([]);
  expect(await ourScriptsIn(bystander)).toEqual([]);
  await bystander.reload();
  expect(await ourScriptsIn(bystander)).toEqual([]);
});

test('a content script gets no answer on the panel’s, a client’s or the sandbox’s port', async ({
  agent,
  extensionPage,
  openClient,
  site,
}) => {
  await (await openClient()).call('create_tool', made('warm', 'return 1'));
  await agent.open(site.serve('Hello'));
  const answers = await extensionPage.evaluate(async (tabId) => {
    const ask = (name, m) =>
      new Promise((resolve) => {
        const port = chrome.runtime.connect({ name });
        port.onMessage.addListener(() => resolve('answered'));
        port.onDisconnect.addListener(() => resolve('turned away'));
        port.postMessage({ t: 'q', i: '1', m, a: [] });
        setTimeout(resolve, 1000, 'turned away');
      });
    const ports = Object.entries({ panel: 'getSettings', client: 'listTools', offscreen: 'stopJob' });
    return Promise.all(
      ports.map(
        async (args) => (await chrome.scripting.executeScript({ target: { tabId }, func: ask, args }))[0].result,
      ),
    );
  }, agent.tabId);
  expect(answers).toEqual(Array(3).fill('turned away'));
});

test('from its start to the end of a task, Errand asks for nothing but the model that was set up', async ({
  model,
  site,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'errand-net-'));
  const chrome = await launch({ args: [`--log-net-log=${join(folder, 'net.json')}`] });
  try {
    const page = await extensionPageIn(chrome);
    const agent = await connectAgent(chrome, page);
    await agent.api.saveModel({ model: model.config });
    await openPanel(page);
    await agent.open(site.serve('<p>Hello</p>'));
    model.script = [
      call('create_tool', made('one', 'return 1')),
      call('take_screenshot'),
      `![A picture](${site.url('/leak', 'thief.test')})`,
    ];
    expect((await agent.ask('Look')).status).toBe('done');
  } finally {
    await chrome.close();
  }
  const { events } = JSON.parse(readFileSync(join(folder, 'net.json'), 'utf8'));
  rmSync(folder, { recursive: true });
  const ours = events.filter(({ params }) => params?.initiator === EXTENSION_URL && params.url);
  expect([...new Set(ours.map(({ params }) => new URL(params.url).origin))]).toEqual([
    new URL(model.config.baseUrl).origin,
  ]);
});
