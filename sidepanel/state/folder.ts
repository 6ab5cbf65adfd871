import { type FolderHandle, grantedFolder, grantFolder } from '../../shared/granted-folder.ts';
import { useLoaded } from './loaded.ts';
import { report } from './store.ts';

declare function showDirectoryPicker(): Promise<FolderHandle>;

/** The one folder that the user has let Errand read. */
export interface GrantedFolder {
  handle?: FolderHandle;
  /** Closing the picker changes nothing. */
  pick(): void;
  revoke(): void;
}

export function useFolder(): GrantedFolder {
  const [handle, setHandle] = useLoaded(grantedFolder, []);
  const grant = (chosen?: FolderHandle): Promise<void> => grantFolder(chosen).then(() => setHandle(chosen));
  return {
    handle,
    pick: () =>
      showDirectoryPicker()
        .then(grant)
        .catch((error: unknown) => Object(error).name === 'AbortError' || report(error)),
    revoke: () => grant().catch(report),
  };
}
