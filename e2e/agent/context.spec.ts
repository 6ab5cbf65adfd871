import { countTokens } from 'gpt-tokenizer';
import { expect, test } from '../support/agent.ts';
import { call } from '../support/model.ts';

const TASK = 'Read every page of the ledger and tell me the first code.';

function serveLedger(site) {
  return site.serve((request, response) => {
    const page = Number(new URL(request.url, 'http://app.test').searchParams.get('page'));
    const rows = Array.from(
      { length: 12 },
      (_, row) => `<p>Order ${page * 100 + row} of garden tools was paid in full.</p>`,
    );
    response.end(
      `<title>Ledger ${page}</title><a href="?page=${page + 1}">Next</a><p>Code K${page * 7919}Z</p>${rows.join('')}`,
    );
  });
}

const sizeOf = ({ messages, tools = [] }) => countTokens(JSON.stringify([tools, messages]));

/** Reads `pages` pages, recalls the first, and refuses what does not fit `limit` as a real server would. */
function readLedger(pages, limit, refusal) {
  let replies = 0;
  return (request) => {
    if (sizeOf(request) > limit) return { status: 400, error: refusal };
    if (++replies <= pages) return call('click', { target: { name: 'Next' } });
    return replies === pages + 1 ? call('recall', { query: 'Code K7919' }) : `It is ${/K7919Z/.exec(request.news)}.`;
  };
}

for (const toolCalls of ['native', 'json']) {
  test(`200 steps with ${toolCalls} calls fit 8k tokens, with the task kept and the prefix stable @slow`, async ({
    agent,
    model,
    site,
  }) => {
    await agent.useModel({ toolCalls, contextTokens: 8000 });
    await agent.api.saveSettings({ maxLoops: 250 });
    await agent.open(serveLedger(site));
    model.script = readLedger(200, 7500, 'Too long');

    const { text, entries } = await agent.ask(TASK);

    expect(text).toBe('It is K7919Z.');
    expect(model.requests.filter(({ seen }) => !seen.includes(TASK))).toEqual([]);
    expect(model.requests[200].seen).not.toContain('K7919Z');
    const bodies = model.requests.map(({ tools, messages }) => JSON.stringify([tools, messages]).slice(0, -2));
    const breaks = bodies.filter((body, index) => index > 0 && !body.startsWith(bodies[index - 1])).length;
    expect(breaks).toBe(entries.filter(({ type }) => type === 'compaction').length);
    expect(breaks).toBeLessThan(200 / 5);
  });
}

for (const refusal of ["This model's maximum context length is 8192 tokens", 'The prompt is too long']) {
  test(`a context smaller than assumed is found from "${refusal}" @slow`, async ({ agent, model, site }) => {
    await agent.open(serveLedger(site));
    model.script = readLedger(40, 8192, refusal);
    expect((await agent.ask(TASK)).text).toBe('It is K7919Z.');
    expect(model.requests.filter((request) => sizeOf(request) > 8192)).toHaveLength(1);
  });
}

test('a message that cannot fit is refused before anything is sent', async ({ agent, model }) => {
  await agent.useModel({ contextTokens: 8000 });
  const { status, text } = await agent.ask('word '.repeat(20_000));
  expect([status, model.requests]).toEqual(['failed', []]);
  expect(text).toMatch(/The message is about \d+ tokens long.*Shorten it/);
});

test('a long result is cut between characters, and the rest can be recalled', async ({ agent, model }) => {
  await agent.useModel({ contextTokens: 8000 });
  agent.answer = () => ({ choice: 'reply', text: `${'😀'.repeat(1200)} the end \ud83d` });
  model.script = [
    call('ask_user', { question: 'Well?' }),
    ({ news }) => call('recall', JSON.parse(/recall (\{.*\})/.exec(news)[1])),
    'Done.',
  ];
  await agent.ask('Ask me');
  expect(model.requests[1].news).not.toContain('the end');
  expect(model.requests[2].news).toContain('the end');
  expect(model.requests.map(({ seen }) => seen.isWellFormed())).toEqual([true, true, true]);
});

test('the number of images in a request is capped @slow', async ({ agent, model, site }) => {
  await agent.useModel({ contextTokens: 200_000 });
  await agent.open(serveLedger(site));
  const turn = { calls: [{ tool: 'click', args: { target: { name: 'Next' } } }, { tool: 'take_screenshot' }] };
  model.script = [...Array(11).fill(turn), 'Done.'];
  await agent.ask(TASK);
  const counts = model.requests.slice(1).map(({ messages }) => JSON.stringify(messages).split('data:image').length - 1);
  expect([Math.min(...counts), Math.max(...counts)]).toEqual([1, 8]);
});
