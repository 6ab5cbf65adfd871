import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { connectAgent } from './agent.ts';
import { launch } from './browser.ts';
import { peopleTable, serveCrm } from './crm.ts';
import { extensionPageIn } from './panel.ts';
import { killWorker } from './worker.ts';

/** Runs a batch while the worker is killed ten times, the browser twice, and the sign-in expires once. */
export async function survivesEverything(site, count) {
  const crm = serveCrm(site);
  const profile = mkdtempSync(join(tmpdir(), 'errand-profile-'));
  const mishaps =
    'worker worker browser worker worker worker sign-out worker worker browser worker worker worker'.split(' ');
  let chrome = await launch({ profile });
  let page = await extensionPageIn(chrome);
  let handovers = 0;
  const connect = async () => Object.assign(await connectAgent(chrome, page), { answer: () => undefined }).api;
  let api = await connect();
  const { id: workflowId } = await api.saveWorkflow({ file: crm.workflow });
  const { conversationId } = await api.startBatch({ workflowId, plan: { table: peopleTable(count), parallel: 2 } });

  /** Answers as the user would, and resolves to whether the batch is still going. */
  async function attend() {
    const [{ runId, questions = [] } = {}] = await api.listRuns();
    for (const { questionId, question } of questions) {
      crm.isSignedIn ||= question.kind === 'handover' && ++handovers > 0;
      await api.answer({ runId, questionId, answer: { choice: question.kind === 'handover' ? 'done' : 'allow' } });
    }
    return (
      (await api.readBatch({ conversationId }))?.rows.some(
        ({ status }) => status === 'pending' || status === 'running',
      ) ?? true
    );
  }
  const until = (isTime) =>
    expect
      .poll(async () => !(await attend()) || isTime(), { intervals: [20], timeout: count * 1000 + 30_000 })
      .toBe(true);

  try {
    for (const [index, mishap] of mishaps.entries()) {
      // Counting requests, not rows, spreads the mishaps over every step of a row.
      const due = ((index + 1) * count * 1.5) / mishaps.length;
      await until(
        () =>
          site.requests.filter(({ path }) => path === '/new' || path === '/contacts').length >= due && crm.isSignedIn,
      );
      if (mishap === 'sign-out') crm.isSignedIn = false;
      if (mishap === 'worker') await killWorker(page);
      if (mishap === 'browser') {
        const session = await chrome.browser().newBrowserCDPSession();
        const { processInfo } = await session.send('SystemInfo.getProcessInfo');
        process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
        await chrome.waitForEvent('close');
        chrome = await launch({ profile });
        page = await extensionPageIn(chrome);
      }
      if (mishap !== 'sign-out') api = await connect();
    }
    await until(() => false);

    const { rows } = await api.readBatch({ conversationId });
    const having = (status) => rows.filter((row) => row.status === status).map(({ input }) => input.name);
    expect(crm.names()).toEqual([...new Set(crm.names())]);
    expect(crm.names()).toEqual(expect.arrayContaining(having('done')));
    expect(rows.filter(({ status }) => status !== 'done' && status !== 'unknown')).toEqual([]);
    // A mishap can cost the rows in the two tabs, and no others.
    expect(having('unknown').length).toBeLessThanOrEqual(mishaps.length * 2);
    expect(having('done').length).toBeGreaterThan(0);
    expect(handovers).toBe(1);
    return { done: having('done').length, unknown: having('unknown').length };
  } finally {
    await chrome.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
