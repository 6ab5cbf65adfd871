import type { Page } from 'playwright';

type Mark = { id: string; at: number; ms: number };

/** Runs workflows from inside an extension page, so that their events do not cross to Node while they are timed. */
export async function runnerIn(page: Page): Promise<(file: object) => Promise<Mark[]>> {
  await page.evaluate(`{
    const port = chrome.runtime.connect({ name: 'panel' });
    const replies = new Map();
    globalThis.marks = [];
    globalThis.ask = (m, request) => new Promise((resolve, reject) => {
      const i = crypto.randomUUID();
      replies.set(i, ({ r, e }) => (e ? reject(new Error(e.message)) : resolve(r)));
      port.postMessage({ t: 'q', i, m, a: [request] });
    });
    port.onMessage.addListener((message) => {
      if (message.t === 's') return replies.get(message.i)(message);
      const { type, runId, questionId, entry } = message.a[0];
      if (type === 'question') ask('answer', { runId, questionId, answer: { choice: 'allow' } });
      if (entry?.type === 'node') marks.push({ id: entry.nodeId, at: entry.at, ms: entry.executionTime });
      if (entry?.type === 'end') globalThis.onEnd(entry);
    });
  }`);

  return (file) =>
    page.evaluate(`(async () => {
    const { id: workflowId } = await ask('saveWorkflow', { file: ${JSON.stringify(file)} });
    marks = [];
    const ended = new Promise((resolve) => { globalThis.onEnd = resolve });
    await ask('runWorkflow', { workflowId });
    const { status, text } = await ended;
    if (status !== 'done') throw new Error(text);
    return marks;
  })()`);
}
