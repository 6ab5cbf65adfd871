// The engine in Node, on an in-memory IndexedDB, for tests that need thousands of runs or a crash at an exact point.
import 'fake-indexeddb/auto';
import { vi } from 'vitest';
import { z } from 'zod';
import messages from '../../public/_locales/en/messages.json' with { type: 'json' };

globalThis.chrome = {
  i18n: { getMessage: (key, parts) => messages[key].message.replace(/\$(\d)/g, (_, at) => [parts].flat()[at - 1]) },
  runtime: { async getPlatformInfo() {} },
  storage: { session: { get: async () => ({ browserSession: 'one' }), getKeys: async () => [], set() {} } },
};

/** One life of the worker. `handlers` are its tools: `read…` ones read, and the others write. */
export async function startWorker(handlers, answer = () => 'nobody') {
  vi.resetModules();
  const [{ database }, { HistoryManager }, { RunRegistry }, { ToolService }, { WorkflowLibrary }, { WorkflowService }] =
    [
      await import('../../background/storage/database.ts'),
      await import('../../background/storage/history-manager.ts'),
      await import('../../background/runs/run-registry.ts'),
      await import('../../background/tools/tool-service.ts'),
      await import('../../background/workflow/workflow-library.ts'),
      await import('../../background/workflow/workflow-service.ts'),
    ];
  const history = new HistoryManager();
  const runs = new RunRegistry(history);
  const tools = new ToolService();
  const workflows = new WorkflowService({ tools, runs, usesPage: () => false }, new WorkflowLibrary());
  const db = await database();
  const worker = { history, runs, tools, workflows, db, events: [], isAlive: true };

  for (const [name, work] of Object.entries(handlers)) {
    const handler = async (args, context) => {
      if (!worker.isAlive) await new Promise(() => {});
      return { text: '', data: await work(args, context) };
    };
    tools.register({
      name,
      description: name,
      effect: name.startsWith('read') ? 'read' : 'write',
      schema: z.looseObject({}),
      handler,
    });
  }
  runs.subscribe((event) => {
    if (!worker.isAlive) return;
    worker.events.push(event);
    if (event.type === 'question') runs.get(event.runId).answer(event.questionId, { choice: answer(event.question) });
  });

  return Object.assign(worker, {
    /** From here on this worker stores nothing and runs no tool. */
    kill() {
      worker.isAlive = false;
      db.close();
    },
    /** Runs a workflow or a stored thread through the executor, in a run of its own. */
    async execute(source, options) {
      const run = await runs.start({ kind: 'workflow', title: 'Test', conversationId: source.conversationId });
      try {
        return await workflows.executor.execute(source, { scope: tools.scopeOf(run), ...options });
      } finally {
        await run.perform(async () => ({ status: 'done', text: '' }));
      }
    },
    threadEvents: () => worker.events.flatMap(({ event }) => event ?? []),
  });
}
