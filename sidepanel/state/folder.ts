import { type FolderHandle, grantFolder } from '../../shared/granted-folder.ts';
import { report } from './store.ts';

declare function showDirectoryPicker(): Promise<FolderHandle>;

/** Lets the user grant a folder. Closing the picker changes nothing. */
export async function pickFolder(onGranted: (handle: FolderHandle) => void): Promise<void> {
  try {
    const handle = await showDirectoryPicker();
    await grantFolder(handle);
    onGranted(handle);
  } catch (error) {
    if (Object(error).name !== 'AbortError') report(error);
  }
}
