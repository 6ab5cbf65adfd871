// How long Stop takes, whatever is in flight: from the request until the run's ending arrives. The worst of five.
import { connectAgent } from '../e2e/support/agent.ts';
import { launch } from '../e2e/support/browser.ts';
import { call, chunk, sse, startModel } from '../e2e/support/model.ts';
import { extensionPageIn } from '../e2e/support/panel.ts';
import { startSite } from '../e2e/support/site.ts';
import { report } from './measure.ts';

const [chrome, model, site] = await Promise.all([launch(), startModel(), startSite()]);
const agent = await connectAgent(chrome, await extensionPageIn(chrome));
await agent.api.saveModel({ model: model.config });
const url = site.serve('<input aria-label="Slow" onkeydown="for (const end = Date.now() + 40; Date.now() < end; );">');

const REPLIES = {
  'a silent model': { raw: () => {} },
  'a stream': { raw: (response) => response.write(sse(chunk({ content: 'Well' }))) },
  'a wait': call('wait_for', { text: 'Never' }),
  typing: call('fill', { target: { name: 'Slow' }, value: 'x'.repeat(50) }),
  'a page that never loads': call('navigate_page', { url: site.serve(() => {}, '/never') }),
};

const rows: Parameters<typeof report>[0] = [];
for (const [what, reply] of Object.entries(REPLIES)) {
  const times: number[] = [];
  while (times.length < 5) {
    const page = await agent.open(url);
    model.script = [reply];
    const { conversationId } = await agent.send('Go');
    await new Promise((resolve) => setTimeout(resolve, 600));
    const [{ runId }] = await agent.api.listRuns();
    const startedAt = performance.now();
    await agent.api.stop({ runId });
    await agent.event((event) => event.conversationId === conversationId && event.entry?.status === 'stopped');
    times.push(performance.now() - startedAt);
    await page.close();
  }
  rows.push([`Stop during ${what}`, Math.max(...times), 200]);
}
report(rows);
model.close();
site.close();
await chrome.close();
