import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectAgent } from '../support/agent.ts';
import { launch } from '../support/browser.ts';
import { call } from '../support/model.ts';
import { extensionPageIn } from '../support/panel.ts';
import { expect, test } from '../support/recovery.ts';
import { follow, killWorker } from '../support/worker.ts';
import { chain, node, tool } from '../support/workflows.ts';

const FORM = '<form method="post" action="/order"><label>Item <input name="item"></label><button>Order</button></form>';
const fill = { target: { role: 'textbox', name: 'Item' }, value: 'Tea' };
const order = { target: { role: 'button', name: 'Order' } };

for (const [choice, orders, status] of [
  ['happened', 1, 'done'],
  ['again', 2, 'done'],
  ['stop', 1, 'stopped'],
]) {
  for (const kind of ['workflow', 'chat']) {
    test(`a ${kind}’s submit whose result died with the worker is asked about: ${choice}`, async ({
      job,
      model,
      site,
    }) => {
      let killed: Promise<void>;
      site.serve(async (_, response) => {
        killed ??= job.killWorker();
        await killed;
        response.end(`<p>Ordered</p>${FORM}`);
      }, '/order');
      const start = await job.prepare(kind, FORM, [tool('order', 'click', order)]);
      model.script = ({ news }) =>
        model.requests.length === 1 || news.includes('do it again') ? call('click', order) : 'Ordered.';
      const conversationId = await start();
      await expect.poll(() => site.posted()).toHaveLength(1);
      await killed;

      const { asked, ...ending } = await job.follow(conversationId, () => choice);
      expect([asked, ending.status, site.posted().length]).toEqual([['unknown'], status, orders]);
    });
  }
}

test('a chat goes on by itself when the worker dies while the model is thinking', async ({
  agent,
  chrome,
  extensionPage,
  model,
  site,
}) => {
  const page = await agent.open(site.serve('<button onclick="this.textContent += 1">Add</button>'));
  const turns = [call('click', { target: { name: 'Add' } }), new Promise(() => {})];
  model.script = () => turns.shift() ?? 'Added.';
  const { conversationId } = await agent.send('Add one');
  await expect.poll(() => model.requests).toHaveLength(2);
  await killWorker(extensionPage);
  expect(await follow(chrome, extensionPage, conversationId)).toMatchObject({
    status: 'done',
    text: 'Added.',
  });
  expect(await page.textContent('button')).toBe('Add1');
});

test('after the browser dies, a thread goes back to its last navigation, and asks if a commit followed that', async ({
  site,
}) => {
  test.slow();
  site.serve('<p>Ordered</p>', '/order');
  const url = site.serve(FORM);
  const wait = (id) => node(id, 'USER_INTERACTION', { prompt: id });
  const steps = [
    tool('open', 'navigate_page', { url }),
    tool('fill', 'fill', fill),
    wait('first'),
    tool('order', 'click', order),
    wait('second'),
    tool('look', 'take_snapshot'),
  ];
  const profile = mkdtempSync(join(tmpdir(), 'errand-profile-'));
  const asked = [];
  let conversationId: string;

  /** One life of the browser, which ends at the question `until`. */
  async function live(until) {
    const chrome = await launch({ profile });
    try {
      const agent = await connectAgent(chrome, await extensionPageIn(chrome));
      agent.answer = () => undefined;
      if (!conversationId) {
        const { id } = await agent.api.saveWorkflow({ file: chain(steps) });
        ({ conversationId } = await agent.api.runWorkflow({ workflowId: id }));
      }
      await expect
        .poll(async () => {
          const [{ runId, questions: [pending] = [] } = {}] = await agent.api.listRuns();
          if (!pending) return false;
          const { kind, question = kind } = pending.question;
          asked.push(question);
          const answer = kind === 'workflow' ? { choice: 'allow' } : { choice: 'reply', text: 'yes' };
          if (question !== until) await agent.api.answer({ runId, questionId: pending.questionId, answer });
          return question === until;
        })
        .toBe(true);
    } finally {
      await chrome.close();
    }
  }

  try {
    for (const until of ['first', 'second', 'handover']) await live(until);
  } finally {
    rmSync(profile, { recursive: true, force: true });
  }
  expect(asked).toEqual(['workflow', 'first', 'first', 'second', 'second', 'handover']);
  expect(site.posted()).toEqual(['item=Tea']);
});
