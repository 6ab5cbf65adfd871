import { connectAgent, expect } from './agent.ts';

/**
 * Stops the service worker as Chrome does. The next event or connection starts a new one. A worker that Playwright
 * watches may still get requests out as it dies, so the model's script must not count on their number.
 */
export async function killWorker(extensionPage) {
  const session = await extensionPage.context().newCDPSession(extensionPage);
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await session.detach();
}

/** Answers the questions of a run that a new worker has taken up, and resolves to how it ended. */
export async function follow(chrome, extensionPage, conversationId, answer) {
  const agent = await connectAgent(chrome, extensionPage);
  agent.answer = () => undefined;
  const lastEntry = async () => {
    const run = (await agent.api.listRuns()).find((live) => live.conversationId === conversationId);
    for (const { questionId, question } of run?.questions ?? [])
      await agent.api.answer({ runId: run.runId, questionId, answer: { choice: answer(question) } });
    return (await agent.api.readConversation({ conversationId })).at(-1);
  };
  await expect.poll(async () => (await lastEntry())?.type).toBe('end');
  return lastEntry();
}
