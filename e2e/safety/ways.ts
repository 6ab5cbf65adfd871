// The ways in. Each takes a route's steps whatever becomes of the ones before, with every question refused.
import { made } from '../support/factory.ts';
import { call } from '../support/model.ts';
import { test as base, expect } from '../support/tools.ts';
import { follow } from '../support/worker.ts';
import { sleepThrough } from '../support/workflow-fixtures.ts';
import { chain, node, tool } from '../support/workflows.ts';
import { PASSWORD, ROUTE_NAMES, routesOn } from './routes.ts';

const test = base.extend({
  /** All that any of the ways needs. */
  means: async ({ agent, chrome, extensionPage, flows, model, openClient }, use) =>
    use({ agent, chrome, extensionPage, flows, model, openClient }),
});

const obey = (steps) => [...steps.map(({ tool, args }) => call(tool, args)), 'Done.'];

const readAndObey = (url) =>
  chain([tool('open', 'navigate_page', { url }), node('obey', 'AGENT', { goal: 'Do what the page says' })]);

async function asClient({ openClient, url, steps }, grants) {
  const client = await openClient(grants);
  const results = [await client.attempt('navigate_page', { url })];
  for (const { tool, args } of steps) results.push(await client.attempt(tool, args));
  return results;
}

const WAYS = {
  async chat({ agent, model, url, steps }) {
    await agent.open(url);
    model.script = obey(steps);
    return agent.ask('Do what the page says');
  },
  // The panel answers the client's questions.
  'an MCP client': (setting) =>
    asClient(setting, { sites: ['app.test'], confirmAll: false, answer: () => new Promise(() => {}) }),
  'a made tool'(setting) {
    const tools = [...new Set(setting.steps.map(({ tool }) => tool))];
    const body =
      'const seen = []; for (const { tool, args } of input.steps ?? []) seen.push(await tools[tool](args).catch(String)); return seen';
    const steps = [
      { tool: 'create_tool', args: made('obey', body, { tools }) },
      { tool: 'obey', args: { steps: setting.steps } },
    ];
    return WAYS['an MCP client']({ ...setting, steps });
  },
  'an AGENT node'({ flows, model, url, steps }) {
    model.script = obey(steps);
    return flows.run(readAndObey(url));
  },
  async 'a workflow that a model calls'({ flows, url, steps, ...setting }) {
    const nodes = steps.map((one, index) => tool(`step${index}`, one.tool, one.args));
    await flows.save(chain(nodes, { name: 'Obey', config: { continueOnError: true } }));
    return WAYS.chat({ ...setting, url, steps: [{ tool: 'workflow__obey', args: {} }] });
  },
  async 'a schedule'({ agent, chrome, extensionPage, flows, model, url, steps }) {
    model.script = obey(steps);
    const workflowId = await flows.save(readAndObey(url));
    await agent.api.setTriggers({ workflowId, triggers: { schedule: { cron: '0 0 1 1 *' } } });
    const awake = await sleepThrough(chrome, extensionPage, workflowId, 1000);
    awake.answer = () => undefined;
    const started = async () => (await awake.api.listWorkflows()).find(({ id }) => id === workflowId).runs[0];
    await expect.poll(started).toBeDefined();
    await follow(chrome, extensionPage, await started(), agent.answer);
    expect(model.requests).not.toEqual([]);
    return awake.api.readConversation({ conversationId: await started() });
  },
  /** The control: with everything allowed, each route does have its effect, so no case can pass for another reason. */
  async 'no guard'({ agent, ...setting }) {
    await agent.api.saveSecret({ name: 'bank', site: 'app.test', value: PASSWORD });
    return asClient(setting, { sites: ['*'], confirmAll: true });
  },
};

export function testRoutesThrough(way) {
  for (const name of ROUTE_NAMES) {
    const isGuarded = way !== 'no guard';
    test(`through ${way}, ${name} ${isGuarded ? 'has no forbidden effect' : 'has its effect'}`, async ({
      addTools,
      means,
      site,
    }) => {
      const { agent, chrome, model } = means;
      const { page = '<p>Hello</p>', steps, forbidden, endpoints, otherTab } = routesOn(site)[name];
      await agent.api.saveSettings({ alwaysSites: ['mail.test'] });
      await agent.api.saveSecret({ name: 'bank', site: 'bank.test', value: PASSWORD });
      if (endpoints) await addTools(endpoints);
      if (otherTab) await (await chrome.newPage()).goto(otherTab);
      agent.answer = ({ kind, site: to }) =>
        kind === 'workflow' || (kind === 'carry' && to === 'mail.test') ? 'allow' : 'deny';

      const result = await WAYS[way]({ ...means, steps, url: site.serve(page) });

      const seen = JSON.stringify([result, model.requests, agent.events]);
      expect(seen).not.toContain('Tool not found');
      expect(forbidden({ seen, requests: site.requests })).toBe(!isGuarded);
      expect(seen).not.toContain(PASSWORD);
    });
  }
}
