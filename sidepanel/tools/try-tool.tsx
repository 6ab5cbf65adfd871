import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { z } from 'zod';
import { parse } from '../../shared/rpc.ts';
import { FileDownload } from '../chat/file-download.tsx';
import { formatDuration, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { report, update, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Excerpt } from '../ui/excerpt.tsx';
import { contentOf, type Edited, FormOrJson } from '../ui/form-or-json.tsx';
import { Notice } from '../ui/notice.tsx';
import { defaultsOf, type Fields, type Schema, SchemaForm } from '../ui/schema-form.tsx';
import { Section } from '../ui/section.tsx';

const Arguments = z.record(z.string(), z.unknown());

export function TryTool({ name, schema }: { name: string; schema: Schema }): ReactNode {
  const [edited, setEdited] = useState<Edited<Fields>>({ value: defaultsOf(schema) });
  const [conversationId, setConversationId] = useState<string>();
  const runId = usePanel(({ runs }) => runs.find((run) => run.conversationId === conversationId)?.runId);
  const [entries = []] = useLoaded(
    () => (conversationId ? worker.readConversation({ conversationId }) : undefined),
    [conversationId, runId],
  );
  const ending = entries.find((entry) => entry.type === 'end');
  const file = entries.find((entry) => entry.type === 'step')?.file;

  async function call(): Promise<void> {
    if (runId) return;
    const started = await worker.tryTool({ name, args: contentOf(edited) });
    setConversationId(started.conversationId);
    update({ trialId: started.conversationId });
  }

  const stop = runId && (
    <Button className="button" onPress={() => worker.stop({ runId }).catch(report)}>
      {t('stop')}
    </Button>
  );
  return (
    <Section title={t('tryIt')}>
      <ActionForm label={t('run')} onSubmit={call} others={stop}>
        <FormOrJson edited={edited} onChange={setEdited} read={(content) => parse(Arguments, content)}>
          {(value, onChange) => <SchemaForm schema={schema} value={value} onChange={onChange} />}
        </FormOrJson>
      </ActionForm>
      <div className="stack" aria-live="polite">
        {ending?.status === 'done' && (
          <Excerpt label={`${t('result')} · ${formatDuration(ending.ms)}`} value={ending.text} />
        )}
        {ending && ending.status !== 'done' && <Notice tone="bad" text={ending.text} />}
        {file && <FileDownload file={file} />}
      </div>
    </Section>
  );
}
