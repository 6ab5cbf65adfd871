import type { BrowserContext } from 'playwright';
import { EXTENSION_ID } from '../shared/identity.ts';

/** Resolves to a function that gives the service worker's heap after garbage collection, in megabytes. */
export async function watchHeap(chrome: BrowserContext): Promise<() => Promise<number>> {
  const session = await chrome.browser().newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ type, url }) => type === 'service_worker' && url.includes(EXTENSION_ID));
  const { sessionId } = await session.send('Target.attachToTarget', { targetId });
  const inWorker = (method: string): Promise<{ usedSize: number }> =>
    new Promise((resolve) => {
      const onMessage = ({ message }: { message: string }): void => {
        const { id, result } = JSON.parse(message);
        if (id === undefined) return;
        session.off('Target.receivedMessageFromTarget', onMessage);
        resolve(result);
      };
      session.on('Target.receivedMessageFromTarget', onMessage);
      void session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
    });
  return async () => {
    await inWorker('HeapProfiler.collectGarbage');
    return (await inWorker('Runtime.getHeapUsage')).usedSize / 2 ** 20;
  };
}
