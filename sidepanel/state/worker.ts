import type { PanelApi, PanelListener } from '../../shared/panel-api.ts';
import { PANEL_PORT } from '../../shared/panel-keys.ts';
import { connect, portChannel } from '../../shared/rpc.ts';
import { t } from '../i18n.ts';

const ANSWER_MS = 8000;
const RECONNECT_MS = 250;
/** These wait for a server, the sandbox, a step in flight or a large table, under the worker's own deadlines. */
const SLOW_REQUESTS: (keyof PanelApi)[] = [
  'testModel',
  'listModels',
  'findLocalModels',
  'addTools',
  'connectServer',
  'saveMadeTool',
  'pauseWorkflow',
  'cancelWorkflow',
  'startBatch',
  'readBatch',
  'readTable',
  'searchConversations',
];

class WorkerSilentError extends Error {
  override name = 'WorkerSilentError';
}

let connection: Promise<PanelApi>;

/** Chrome ends an idle worker. Connecting again starts it, and `onConnect` then catches up on what was missed. */
export function keepConnected(listener: PanelListener, onConnect: () => void, afterMs = 0): void {
  const open = (): PanelApi => {
    const channel = portChannel(chrome.runtime.connect({ name: PANEL_PORT }));
    channel.onClose(() => {
      void chrome.runtime.lastError;
      keepConnected(listener, onConnect, RECONNECT_MS);
    });
    queueMicrotask(onConnect);
    return connect<PanelApi, PanelListener>(channel, listener, t('workerLost'));
  };
  connection = afterMs ? new Promise((wake) => setTimeout(wake, afterMs)).then(open) : Promise.resolve(open());
}

async function request(name: keyof PanelApi, argument: never): Promise<unknown> {
  const answer: Promise<unknown> = (await connection)[name](argument);
  if (SLOW_REQUESTS.includes(name)) {
    // A quick request beside it tells a slow model from a silent worker.
    return Promise.race([answer, worker.listRuns().then(() => answer)]);
  }
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new WorkerSilentError(t('workerSilent'))), ANSWER_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** The worker's methods, over whichever connection is current. A request is never sent twice. */
export const worker = new Proxy({} as PanelApi, {
  get: (_, name: keyof PanelApi) => (argument: never) => request(name, argument),
});
