import { FolderOpen, Paperclip } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { describeSize, MAX_FILE_BYTES } from '../../shared/files.ts';
import { type FolderHandle, grantedFolder, grantFolder } from '../../shared/granted-folder.ts';
import { t } from '../i18n.ts';
import { pickFolder } from '../state/folder.ts';
import { useLoaded } from '../state/loaded.ts';
import { report } from '../state/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Chip } from './chips.tsx';
import type { Draft } from './draft.ts';
import './files.css';

/** The message's attachments and the granted folder. Files come by the picker, by pasting, or by a drop on the panel. */
export function useFiles({ files, setFiles }: Draft): { chips: ReactNode; buttons: ReactNode } {
  const picker = useRef<HTMLInputElement>(null);
  // A menu is much code, which the box need not wait for.
  const [later] = useLoaded(() => import('./files-menu.tsx'), []);
  const [folder, setFolder] = useState<FolderHandle>();
  useEffect(() => void grantedFolder().then(setFolder, report), []);

  function add(added: File[]): void {
    const all = [...files];
    for (const file of added) {
      let { name } = file;
      // Every pasted picture has the same name.
      for (let copy = 2; all.some((other) => other.name === name); copy++)
        name = file.name.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
      all.push(new File([file], name, { type: file.type }));
    }
    if (all.reduce((sum, { size }) => sum + size, 0) <= MAX_FILE_BYTES) setFiles(all);
    else report(new Error(t('filesTooLarge', describeSize(MAX_FILE_BYTES))));
  }

  useEffect(() => {
    const listening = new AbortController();
    const take = (event: Event, data: DataTransfer | null): void => {
      if (event.defaultPrevented || !data?.types.includes('Files')) return;
      // Cells that are copied from a spreadsheet bring a picture of themselves along.
      if (event.type === 'paste' && data.types.includes('text/html') && data.getData('text/plain')) return;
      event.preventDefault();
      if (data.files.length > 0) add([...data.files]);
    };
    addEventListener('paste', (event) => take(event, event.clipboardData), listening);
    addEventListener(
      'dragover',
      (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
      listening,
    );
    addEventListener('drop', (event) => take(event, event.dataTransfer), listening);
    return () => listening.abort();
  });

  const grant = (handle?: FolderHandle): Promise<void> => grantFolder(handle).then(() => setFolder(handle));
  const pick = (): Promise<void> => pickFolder(setFolder);

  const chips = (folder || files.length > 0) && (
    <ul className="files" aria-label={t('files')}>
      {folder && (
        <Chip icon={FolderOpen} name={folder.name} onRemove={() => void grant().catch(report)}>
          <Button className="clipped" onPress={() => void folder.requestPermission().catch(report)}>
            {folder.name}
          </Button>
        </Chip>
      )}
      {files.map((file) => (
        <Chip
          key={file.name}
          icon={Paperclip}
          name={file.name}
          onRemove={() => setFiles(files.filter((other) => other !== file))}
        />
      ))}
    </ul>
  );
  const buttons = (
    <>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          add([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {later ? (
        <later.FilesMenu onAttach={() => picker.current?.click()} onGrant={pick} />
      ) : (
        <IconButton icon={Paperclip} label={t('files')} isDisabled />
      )}
    </>
  );
  return { chips, buttons };
}
