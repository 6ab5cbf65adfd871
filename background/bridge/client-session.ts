import { type ClientApi, type ClientResults, clientRequests } from '../../shared/client-api.ts';
import type { Outcome } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import type { Listener } from '../../shared/panel-api.ts';
import { type Channel, connect, validated } from '../../shared/rpc.ts';
import type { Run } from '../runs/run.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { readDataUrl } from '../storage/files.ts';
import type { ToolService } from '../tools/tool-service.ts';

/** Serves one client. It sees and drives only the runs that it started, and they end when it leaves. */
export function serveClient(channel: Channel, runs: RunRegistry, tools: ToolService): void {
  const own = new Map<string, Run>();
  const calls = new Map<string, AbortController>();

  function ownRun(runId: string): Run {
    const run = own.get(runId);
    if (!run || run.signal.aborted) throw new NotFoundError('That run has ended.');
    return run;
  }

  const api = validated<typeof clientRequests, ClientResults>(clientRequests, {
    listTools: () => tools.list(),
    async open({ title, ...grants }) {
      const run = await runs.start({ kind: 'client', title, grants });
      own.set(run.id, run);
      const stopped = new Promise<Outcome>((resolve) => {
        run.signal.addEventListener('abort', () => resolve({ status: 'done', text: '' }));
      });
      void run.perform(() => stopped).then(() => own.delete(run.id));
      return { runId: run.id };
    },
    async call({ runId, callId, tool, args }) {
      const cancel = new AbortController();
      calls.set(callId, cancel);
      try {
        const step = await tools.execute(tool, args, { run: ownRun(runId), signal: cancel.signal });
        return { ...step, imageUrl: step.image && (await readDataUrl(step.image.id)) };
      } finally {
        calls.delete(callId);
      }
    },
    cancel: ({ callId }) => void calls.get(callId)?.abort(new DOMException('Cancelled.', 'AbortError')),
    answer: ({ runId, questionId, answer }) => void ownRun(runId).answer(questionId, answer),
    stop: ({ runId }) => void own.get(runId)?.stop(),
  });

  const client = connect<Listener, ClientApi>(channel, api);
  const unsubscribe = runs.subscribe((event) => {
    if (own.has(event.runId)) void client.onEvent.asEvent(event);
  });
  channel.onClose(() => {
    unsubscribe();
    for (const run of own.values()) run.stop();
  });
}
