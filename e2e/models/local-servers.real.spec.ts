// Run by `npm run test:models`, which starts the servers and names them in the environment.
import { expect, test } from '../support/agent.ts';

const SERVERS = JSON.parse(process.env.ERRAND_TEST_SERVERS ?? '[]');

for (const { label, ...endpoint } of SERVERS) {
  test(`${label} completes a tool round trip through the extension`, async ({ agent, site }) => {
    const [{ id }] = await agent.api.listModels({ endpoint });
    await agent.useModel({ ...endpoint, model: id, toolCalls: 'native' });
    await agent.api.saveSettings({ maxLoops: 2 });
    await agent.open(site.serve('<title>Fruit stall</title><h1>Apples</h1>'));

    const { status, entries, usage } = await agent.ask('Call list_pages, then tell me the title of my page.');

    expect(['done', 'step_limit']).toContain(status);
    const [first, second] = entries.filter(({ type }) => type === 'assistant');
    const result = entries.find(({ callId }) => callId && callId === first.calls[0]?.id);
    expect(result).toMatchObject({ tool: 'list_pages', status: 'done', text: expect.stringContaining('Fruit stall') });
    expect(second.seq).toBeGreaterThan(result.seq);
    expect(usage.inputTokens).toBeGreaterThan(1000);
  });
}
