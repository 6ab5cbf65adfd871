import { Paperclip } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { describeSize, freeName, MAX_FILE_BYTES } from '../../shared/files.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { report } from '../state/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import type { Draft } from './draft.ts';

/** Files come by its picker, by pasting, or by a drop on the panel. */
export function AttachButton({ draft: { files, setFiles }, onGrant }: { draft: Draft; onGrant(): void }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  // A menu is much code, which the box need not wait for.
  const [later] = useLoaded(() => import('./files-menu.tsx'), []);

  function add(added: File[]): void {
    const all = [...files];
    for (const file of added) {
      const taken = all.map(({ name }) => name);
      all.push(new File([file], freeName(file.name, taken), { type: file.type }));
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
      if ([...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
        report(new Error(t('folderNotAttached', t('grantFolder'))));
      else if (data.files.length > 0) add([...data.files]);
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

  return (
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
        <later.FilesMenu onAttach={() => picker.current?.click()} onGrant={onGrant} />
      ) : (
        <IconButton icon={Paperclip} label={t('files')} isDisabled />
      )}
    </>
  );
}
