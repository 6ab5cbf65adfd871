import type { BrowserContext } from 'playwright';

/** Resolves to a function that gives the service worker's heap after garbage collection, in megabytes. */
export async function watchHeap(chrome: BrowserContext): Promise<() => Promise<number>> {
  const session = await chrome.browser().newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ type }) => type === 'service_worker');
  const { sessionId } = await session.send('Target.attachToTarget', { targetId });
  const inWorker = (method: string): Promise<{ usedSize: number }> =>
    new Promise((resolve) => {
      session.once('Target.receivedMessageFromTarget', ({ message }) => resolve(JSON.parse(message).result));
      void session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
    });
  return async () => {
    await inWorker('HeapProfiler.collectGarbage');
    return (await inWorker('Runtime.getHeapUsage')).usedSize / 2 ** 20;
  };
}
