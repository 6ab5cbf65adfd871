import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Batch, BatchRow } from '../../shared/batches.ts';
import type { Conversation, Entry } from '../../shared/entries.ts';
import type { MadeTool, ToolVersion } from '../../shared/made-tools.ts';
import type { Row } from '../../shared/sheets/table.ts';
import type { Thread } from '../../shared/threads.ts';
import type { SavedWorkflow, Workflow } from '../../shared/workflow.ts';
import type { StoredFile } from './files.ts';
import type { RunRecord } from './run-records.ts';

interface Schema extends DBSchema {
  conversations: { key: string; value: Conversation; indexes: { updatedAt: number } };
  entries: { key: [conversationId: string, seq: number]; value: Entry };
  /** The latest run of each conversation. */
  runs: { key: string; value: RunRecord; indexes: { state: RunRecord['state'] } };
  files: { key: string; value: StoredFile; indexes: { conversationId: string } };
  threads: { key: string; value: Thread; indexes: { conversationId: string } };
  /** Kept apart from their thread, so that a step writes only what it changed. */
  threadValues: { key: [conversationId: string, threadId: string, space: string, name: string]; value: unknown };
  workflows: { key: string; value: SavedWorkflow };
  /** Each version that a thread has started on, by its hash. */
  workflowVersions: { key: string; value: Workflow };
  /** A kept tool has the conversation ''. */
  madeTools: { key: string; value: MadeTool; indexes: { conversationId: string } };
  toolVersions: { key: [toolId: string, version: number]; value: ToolVersion; indexes: { requirementHash: string } };
  batches: { key: string; value: Batch; indexes: { keys: string } };
  batchRows: { key: [conversationId: string, index: number]; value: BatchRow };
  /** The tables that workflows keep across runs. */
  memory: { key: [table: string, key: string]; value: Row };
  /** Settings, keys and secrets. Unlike chrome.storage.local, content scripts cannot reach this. */
  documents: { key: string; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

/** The schema version is the length of this list. Add a step for each change; never edit a released one. */
const MIGRATIONS: ((db: Database) => void)[] = [
  (db) => {
    db.createObjectStore('conversations', { keyPath: 'id' }).createIndex('updatedAt', 'updatedAt');
    db.createObjectStore('entries', { keyPath: ['conversationId', 'seq'] });
    db.createObjectStore('runs', { keyPath: 'conversationId' }).createIndex('state', 'state');
    db.createObjectStore('files', { keyPath: 'id' }).createIndex('conversationId', 'conversationId');
    db.createObjectStore('threads', { keyPath: 'id' }).createIndex('conversationId', 'conversationId');
    db.createObjectStore('threadValues');
    db.createObjectStore('workflows', { keyPath: 'id' });
    db.createObjectStore('workflowVersions');
    db.createObjectStore('madeTools', { keyPath: 'id' }).createIndex('conversationId', 'conversationId');
    db.createObjectStore('toolVersions', { keyPath: ['toolId', 'version'] }).createIndex(
      'requirementHash',
      'requirementHash',
    );
    db.createObjectStore('batches', { keyPath: 'conversationId' }).createIndex('keys', 'keys', { multiEntry: true });
    db.createObjectStore('batchRows');
    db.createObjectStore('memory');
    db.createObjectStore('documents');
  },
];

let opened: Promise<Database> | undefined;

export function database(): Promise<Database> {
  opened ??= openDB<Schema>('errand', MIGRATIONS.length, {
    upgrade(db, version) {
      for (const migrate of MIGRATIONS.slice(version)) migrate(db);
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}
