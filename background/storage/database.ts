import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Conversation, Entry, FileRef } from '../../shared/entries.ts';
import type { RunRecord } from './run-records.ts';

interface Schema extends DBSchema {
  conversations: { key: string; value: Conversation; indexes: { updatedAt: number } };
  entries: { key: [conversationId: string, seq: number]; value: Entry };
  /** The latest run of each conversation. */
  runs: { key: string; value: RunRecord; indexes: { state: RunRecord['state'] } };
  files: { key: string; value: FileRef & { conversationId: string; blob: Blob }; indexes: { conversationId: string } };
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
