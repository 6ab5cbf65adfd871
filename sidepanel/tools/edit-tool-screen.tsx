import type { ReactNode } from 'react';
import { ToolFile } from '../../shared/made-tools.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, type ScreenProps } from '../state/store.ts';
import { unsaved, useUnsaved } from '../state/unsaved.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { type Fields, formOf, SchemaForm } from '../ui/schema-form.tsx';

const FORM = formOf(ToolFile.omit({ format: true }));

export default function EditToolScreen({ subject: toolId }: ScreenProps): ReactNode {
  const [file] = useLoaded(() => worker.exportMadeTool({ toolId }), []);
  return file && <Editor toolId={toolId} file={file} />;
}

function Editor({ toolId, file: { format, ...stored } }: { toolId: string; file: ToolFile }): ReactNode {
  const [fields, setFields] = useUnsaved<Fields>(toolId, stored);
  function leave(id: string): void {
    unsaved.delete(toolId);
    go('madeTool', id);
  }
  const save = async (): Promise<void> =>
    leave((await worker.saveMadeTool({ file: { format, ...fields }, toolId })).id);
  return (
    <div className="screen">
      <ActionForm label={t('testAndSave')} onSubmit={save} onDiscard={() => leave(toolId)}>
        <SchemaForm schema={FORM} value={fields} onChange={setFields} />
      </ActionForm>
    </div>
  );
}
