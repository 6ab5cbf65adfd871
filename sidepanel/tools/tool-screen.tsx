import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { t, toolLabel, toolPurpose } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, report, type ScreenProps, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Check } from '../ui/check.tsx';
import { DeleteButton } from '../ui/delete-button.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Excerpt } from '../ui/excerpt.tsx';
import { Notice } from '../ui/notice.tsx';
import { Statistics } from './statistics.tsx';
import { TryTool } from './try-tool.tsx';

export default function ToolScreen({ subject: name }: ScreenProps): ReactNode {
  const running = usePanel(({ runs }) => runs.length);
  const [view, setView] = useLoaded(worker.listTools, [running]);
  const tool = view?.tools.find((candidate) => candidate.name === name);
  if (!tool) return view && <p className="screen soft">{t('gone')}</p>;
  const markReadOnly = (readOnly: boolean): unknown => worker.markReadOnly({ name, readOnly }).then(setView, report);
  return (
    <div className="screen">
      <div className="stack">
        <h2 className="subject-name">{toolLabel(name)}</h2>
        <p className="soft">{toolPurpose(name) || tool.description}</p>
        {tool.isChanged && (
          <Notice tone="bad" title={t('changed')} text={t('changedWhy')}>
            <Button className="button" onPress={() => markReadOnly(false)}>
              {t('acceptChange')}
            </Button>
          </Notice>
        )}
        <Check
          label={t('field_enabled')}
          isOn={tool.enabled}
          onChange={(enabled) => worker.enableTool({ name, enabled }).then(setView, report)}
        />
        {tool.kind === 'mcp' && (
          <Check label={t('markReadOnly')} isOn={tool.effect === 'read'} onChange={markReadOnly} />
        )}
      </div>
      {toolPurpose(name) && (
        <Disclosure title={t('modelIsTold')}>
          <Excerpt label={name} value={tool.description} />
        </Disclosure>
      )}
      {tool.enabled && <TryTool name={name} schema={tool.parameters} />}
      <Statistics statistics={tool.statistics} />
      {tool.kind === 'rest' && (
        <div className="actions">
          <DeleteButton onDelete={() => worker.removeTools({ kind: 'rest', name }).then(() => go('tools'))} />
        </div>
      )}
    </div>
  );
}
