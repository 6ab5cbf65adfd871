import type { BackupResults, backupRequests } from '../../shared/backup-api.ts';
import type { Handlers } from '../../shared/rpc.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { eraseEverything, exportPage, importLines } from '../storage/backup.ts';
import { StoredDocument } from '../storage/stored-document.ts';

export function backupHandlers(runs: RunRegistry): Handlers<typeof backupRequests, BackupResults> {
  function requireNoRuns(): void {
    if (runs.live.length > 0) throw new Error('Errand restarts after this, so stop the tasks that are running first.');
  }
  return {
    exportData: ({ from }) => exportPage(from),
    async importData({ lines, firstLine, isLast, write }) {
      requireNoRuns();
      await importLines(lines, firstLine, isLast, write);
      StoredDocument.forgetAll();
    },
    async deleteAllData() {
      requireNoRuns();
      await Promise.all([eraseEverything(), chrome.storage.local.clear()]);
      StoredDocument.forgetAll();
    },
    restart: () => void setTimeout(() => chrome.runtime.reload()),
  };
}
