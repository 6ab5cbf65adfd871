// The folder that the user picked in the panel. Its handle cannot cross a port, so both sides open this store.
import { type IDBPDatabase, openDB } from 'idb';

const STORE = 'handle';

export interface FolderHandle extends FileSystemDirectoryHandle {
  queryPermission(): Promise<PermissionState>;
  requestPermission(): Promise<PermissionState>;
}

let opened: Promise<IDBPDatabase> | undefined;

function store(): Promise<IDBPDatabase> {
  opened ??= openDB('errand-folder', 1, { upgrade: (db) => void db.createObjectStore(STORE) });
  return opened;
}

export async function grantedFolder(): Promise<FolderHandle | undefined> {
  return (await store()).get(STORE, STORE);
}

/** With no handle, the grant is taken back. */
export async function grantFolder(handle?: FolderHandle): Promise<void> {
  await (await store()).put(STORE, handle, STORE);
}
