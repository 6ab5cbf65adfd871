import { PANEL_PORT } from '../../shared/panel-keys.ts';
import { connectToWorker } from '../support/browser.ts';
import { call } from '../support/model.ts';
import { killWorker } from '../support/worker.ts';
import { expect, test, uidOf } from './driver.ts';

const COUNTER = '<button onclick="out.textContent++">Add</button><p id=out>0</p>';

test('a uid from before the worker died still works, and the next run reuses none', async ({
  agent,
  model,
  site,
  extensionPage,
}) => {
  const page = await agent.open(site.serve(COUNTER));
  let uid: string;
  let hasDied = false;
  const dieOnce = async ({ seen }) => {
    uid = uidOf(seen, 'button Add');
    await killWorker(extensionPage);
    hasDied = true;
    return { raw() {} };
  };
  const clickOnce = ({ news }) => (news.includes('Output from click') ? 'Done.' : call('click', { uid }));
  model.script = (request) => (uid ? clickOnce(request) : dieOnce(request));
  const { conversationId } = await agent.send('Add one');
  await expect.poll(() => hasDied).toBe(true);
  const panel = await connectToWorker(extensionPage, PANEL_PORT);
  await expect(page.locator('#out')).toHaveText('1');
  await expect.poll(() => panel.listRuns()).toEqual([]);

  await page.reload();
  await panel.send({
    conversationId,
    text: 'Again',
    tabId: agent.tabId,
    includePageContext: true,
    enableBrowserControl: true,
  });
  await expect.poll(() => model.requests.at(-1).news).toContain('no longer the current one');
  await expect(page.locator('#out')).toHaveText('0');
});

test('with browser control off, the page is read without the debugger', async ({
  agent,
  model,
  site,
  extensionPage,
}) => {
  await agent.open(site.serve('<p>Quiet words'));
  const send = (tabId) => chrome.debugger.sendCommand({ tabId }, 'Page.enable').catch(String);
  model.script = [async () => extensionPage.evaluate(send, agent.tabId)];
  const { text } = await agent.ask('What is here?', { enableBrowserControl: false });
  expect(model.requests[0].seen).toContain('Quiet words');
  expect(text).toContain('not attached');
});
