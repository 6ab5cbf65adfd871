import type { HistoryResults, historyRequests } from '../../shared/history-api.ts';
import type { Handlers } from '../../shared/rpc.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { readDataUrl } from '../storage/files.ts';
import type { HistoryManager } from '../storage/history-manager.ts';
import { nextSeq, readEntries } from '../storage/journal.ts';
import { lastRunOf } from '../storage/run-records.ts';
import { markSeen } from '../workflow/triggers/notices.ts';

/** A batch is shown by its rows, and its log can run to millions of entries. */
const BATCH_ENTRIES = 500;

export function historyHandlers(
  history: HistoryManager,
  runs: RunRegistry,
): Handlers<typeof historyRequests, HistoryResults> {
  return {
    async listConversations() {
      const runningIds = runs.live.map(({ conversationId }) => conversationId);
      const conversations = await history.list();
      // A cache that cannot be saved is built again.
      history.search.update(conversations, runningIds).catch(() => {});
      return conversations;
    },
    searchConversations: ({ query }) => history.search.find(query),
    changeConversation: async ({ conversationId, ...change }) => void (await history.change(conversationId, change)),
    async readConversation({ conversationId }) {
      void chrome.notifications.clear(conversationId);
      await markSeen(conversationId);
      if ((await lastRunOf(conversationId))?.kind !== 'batch') return history.read(conversationId);
      return readEntries(conversationId, (await nextSeq(conversationId)) - BATCH_ENTRIES);
    },
    describeConversation: ({ conversationId }) => history.describe(conversationId),
    async deleteConversation({ conversationId }) {
      const run = runs.inConversation(conversationId);
      run?.stop();
      await run?.ended;
      await history.delete(conversationId);
    },
    readFile: ({ fileId }) => readDataUrl(fileId),
  };
}
