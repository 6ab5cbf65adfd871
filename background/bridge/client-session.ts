import type { BirpcReturn } from 'birpc';
import { type ClientApi, type ClientListener, type ClientResults, clientRequests } from '../../shared/client-api.ts';
import type { Outcome } from '../../shared/entries.ts';
import type { Folder } from '../../shared/files.ts';
import { type Channel, connect, validated } from '../../shared/rpc.ts';
import type { Converse } from '../agent/converse.ts';
import type { BatchService } from '../replay/batch/batch-service.ts';
import type { Run } from '../runs/run.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { readBase64 } from '../storage/files.ts';
import { lentFolders } from '../storage/folders.ts';
import { readThread } from '../storage/threads.ts';
import { Secrets } from '../tools/secrets.ts';
import type { ToolKinds } from '../tools/tool-kinds.ts';
import type { ToolService } from '../tools/tool-service.ts';
import type { WorkflowService } from '../workflow/workflow-service.ts';
import { folderOfClient } from './client-folder.ts';
import { ClientRuns } from './client-runs.ts';
import { modelFor, optionalModelFor, performFor, performTask, runTaskTool } from './client-task.ts';
import { ClientTools } from './client-tools.ts';
import type { Pairings } from './pairings.ts';
import { draftOf } from './replay-handlers.ts';

/** These manage the built-in agent's context, and would only mislead a client, which is shown every tool. */
const AGENT_ONLY = ['recall', 'load_tools'];

export interface ClientServices {
  runs: RunRegistry;
  tools: ToolService;
  converse: Converse;
  workflows: WorkflowService;
  kinds: ToolKinds;
  batches: BatchService;
  /** The client is the native host itself. */
  isHost?: boolean;
  /** Given when the client must be paired. */
  pairings?: Pairings;
}

/** Serves one client. It sees and drives only the runs that it started, and they end when it leaves. */
export function serveClient(channel: Channel, services: ClientServices): void {
  const { runs, tools, converse, pairings, workflows, kinds, batches, isHost = false } = services;
  const provided = new ClientTools(kinds, () => client);
  let folder: Folder | undefined;
  function equip(run: Run): void {
    provided.equip(run, !pairings);
    if (folder) lentFolders.set(run.conversationId, folder);
    void run.ended.then(() => lentFolders.delete(run.conversationId));
  }
  const own = new ClientRuns(runs, equip, pairings);
  const calls = new Map<string, AbortController>();
  const connection = new AbortController();
  let stepLimit: number | undefined;
  const runTask = runTaskTool(converse, () => stepLimit);

  async function cancellable<T>(callId: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const cancel = new AbortController();
    calls.set(callId, cancel);
    try {
      return await work(AbortSignal.any([cancel.signal, connection.signal]));
    } finally {
      calls.delete(callId);
    }
  }

  const api = validated<typeof clientRequests, ClientResults>(clientRequests, {
    hello(identity) {
      own.identity ??= identity;
    },
    async listTools() {
      await tools.ready;
      const all = [
        ...tools.all(own.session).filter(({ name }) => !AGENT_ONLY.includes(name)),
        ...(provided.set?.tools ?? []),
        runTask,
      ];
      return [...new Map(all.map((tool) => [tool.name, tools.listingOf(tool)])).values()];
    },
    provideTools: async ({ file }) => void (await provided.provide(file, isHost)),
    provideFolder() {
      folder = folderOfClient(client);
    },
    fromProgram: ({ programId, message }) => void provided.receive(programId, message),
    open: ({ title, callId = crypto.randomUUID(), model: flags, apiKey, maxLoops, ...grants }) =>
      cancellable(callId, async (signal) => {
        const model = await optionalModelFor(flags);
        const run = await own.start({ kind: 'client', title, grants }, signal);
        run.useModel({ model, apiKey });
        stepLimit = maxLoops;
        const stopped = new Promise<Outcome>((resolve) => {
          const end = (): void => resolve({ status: 'done', text: '' });
          if (run.signal.aborted) end();
          run.signal.addEventListener('abort', end);
        });
        void run.perform(() => stopped);
        return { runId: run.id };
      }),
    call: ({ runId, callId, tool, args }) =>
      cancellable(callId, async (signal) => {
        const step = await tools.execute(tool === runTask.name ? runTask : tool, args, { run: own.get(runId), signal });
        return { ...step, imageBase64: step.image && (await readBase64(step.image.id)) };
      }),
    runTask: (task) =>
      cancellable(task.callId, async (signal) => {
        const { text, sites, confirmAll, apiKey } = task;
        const model = await modelFor(task.model);
        const title = (await Secrets.of()).redact(text);
        const run = await own.start({ kind: 'chat', title, grants: { sites, confirmAll } }, signal);
        run.useModel({ model, apiKey });
        const ending = await performFor(run, () =>
          performTask(converse, tools.scopeOf(run), { ...task, isShown: !pairings }),
        );
        return task.save && ending.status === 'done'
          ? { ...ending, draft: await draftOf(run.conversationId, workflows) }
          : ending;
      }),
    runWorkflow: ({ callId, file, input, model: flags, apiKey, sites, confirmAll }) =>
      cancellable(callId, async (signal) => {
        const model = await optionalModelFor(flags);
        const run = await own.start(
          { kind: 'workflow', title: String(Object(file).name ?? ''), grants: { sites, confirmAll } },
          signal,
        );
        run.useModel({ model, apiKey });
        const ending = await performFor(run, () => workflows.executeFor(run, file, input));
        const { error, committed } = (await readThread(run.record.thread?.id ?? '')) ?? {};
        return { ...ending, committed, imageBase64: error?.screenshot && (await readBase64(error.screenshot.id)) };
      }),
    runBatch: ({ callId, model: flags, apiKey, sites, confirmAll, ...batch }) =>
      cancellable(callId, async (signal) => {
        const [model, conversationId] = await Promise.all([optionalModelFor(flags), batches.conversationFor(batch)]);
        const title = String(Object(batch.file).name ?? '');
        const run = await own.start({ kind: 'batch', title, conversationId, grants: { sites, confirmAll } }, signal);
        run.useModel({ model, apiKey });
        return performFor(run, () => batches.executeFor(run, batch));
      }),
    cancel: ({ callId }) => void calls.get(callId)?.abort(new DOMException('Cancelled.', 'AbortError')),
    answer: ({ runId, questionId, answer }) => void own.answer(runId, questionId, answer),
    async stop({ runId }) {
      const run = own.owns(runId) ? runs.find(runId) : undefined;
      run?.stop();
      await run?.ended;
    },
  });

  const client: BirpcReturn<Required<ClientListener>, ClientApi> = connect<Required<ClientListener>, ClientApi>(
    channel,
    api,
  );
  channel.onClose(() => connection.abort());
  channel.onClose(() => provided.close());
  channel.onClose(tools.subscribe(() => void client.onToolsChanged.asEvent()));
  channel.onClose(
    runs.subscribe((event) => {
      if (own.concerns(event)) void client.onEvent.asEvent(event);
    }),
  );
}
