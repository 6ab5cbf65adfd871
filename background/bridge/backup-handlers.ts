import type { BackupResults, backupRequests } from '../../shared/backup-api.ts';
import type { Handlers } from '../../shared/rpc.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { eraseEverything, exportPage, importLines } from '../storage/backup.ts';
import { StoredDocument } from '../storage/stored-document.ts';

/** `reload` has the services that keep stored things in memory read them again. */
export function backupHandlers(
  runs: RunRegistry,
  reload: () => Promise<unknown>,
): Handlers<typeof backupRequests, BackupResults> {
  function requireNoRuns(): void {
    if (runs.live.length > 0) throw new Error('Stop the tasks that are running first.');
  }
  async function refresh(): Promise<void> {
    StoredDocument.forgetAll();
    await reload();
  }
  return {
    exportData: ({ from }) => exportPage(from),
    async importData({ lines, firstLine, isLast, write }) {
      requireNoRuns();
      await importLines(lines, firstLine, isLast, write);
      if (write && isLast) await refresh();
    },
    async deleteAllData() {
      requireNoRuns();
      await Promise.all([eraseEverything(), chrome.storage.local.clear(), chrome.storage.session.clear()]);
      await refresh();
    },
  };
}
