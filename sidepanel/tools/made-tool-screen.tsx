import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { MadeTool } from '../../shared/made-tools.ts';
import { formatNumber, formatWhen, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, report, type ScreenProps, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Check } from '../ui/check.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Excerpt } from '../ui/excerpt.tsx';
import { Notice } from '../ui/notice.tsx';
import { SavedActions } from '../ui/saved-actions.tsx';
import { Section } from '../ui/section.tsx';
import { Values } from '../ui/values.tsx';
import { Statistics } from './statistics.tsx';
import { TryTool } from './try-tool.tsx';

export default function MadeToolScreen({ subject: toolId }: ScreenProps): ReactNode {
  const running = usePanel(({ runs }) => runs.length);
  const [made, setMade] = useLoaded(worker.listMadeTools, []);
  const [view] = useLoaded(worker.listTools, [running]);
  const [versions] = useLoaded(() => worker.listToolVersions({ toolId }), []);
  const tool = made?.find(({ id }) => id === toolId);
  const current = versions?.find(({ version }) => version === tool?.version);
  if (!tool || !current) return made && versions && <p className="screen soft">{t('gone')}</p>;
  const { name, conversationId } = tool;

  function show(changed: MadeTool): void {
    setMade([changed]);
    // Keeping a tool can make it the next version of its namesake.
    go('madeTool', changed.id);
  }

  const reach = [
    { label: t('field_tools'), value: tool.tools?.join(', ') || t('none') },
    { label: t('field_sites'), value: tool.sites?.join(', ') || t('none') },
  ];
  return (
    <div className="screen">
      <div className="stack">
        <h2 className="subject-name">{name}</h2>
        <p className="soft">{tool.description}</p>
        {conversationId && (
          <Notice tone="plain" text={t('notKeptWhy')}>
            <Button className="button primary" onPress={() => worker.keepMadeTool({ toolId }).then(show, report)}>
              {t('keep')}
            </Button>
          </Notice>
        )}
        <Check
          label={t('field_enabled')}
          isOn={tool.enabled}
          onChange={(enabled) => worker.enableMadeTool({ toolId, enabled }).then(show, report)}
        />
        <SavedActions
          name={name}
          read={() => worker.exportMadeTool({ toolId })}
          onEdit={() => go('editTool', toolId)}
          onDelete={() => worker.deleteMadeTool({ toolId }).then(() => go('tools'))}
        />
      </div>
      <Section title={t('reach')}>
        <Values values={reach} />
      </Section>
      <Excerpt label={t('field_code')} value={current.script.code} />
      <Disclosure title={t('field_tests')} note={formatNumber(current.tests.length)}>
        {current.tests.map((test, position) => (
          <Excerpt key={position} label={t('testNumber', String(position + 1))} value={test} />
        ))}
      </Disclosure>
      <Section title={t('versions')}>
        {versions?.toReversed().map(({ version, origin, createdAt, script }) => (
          <Disclosure
            key={version}
            title={t(version === tool.version ? 'versionInUse' : 'version', String(version))}
            note={`${t(`origin_${origin}`)} · ${formatWhen(createdAt)}`}
          >
            <Excerpt label={t('field_code')} value={script.code} />
            <Button
              className="button"
              isDisabled={version === tool.version}
              onPress={() => worker.rollBackMadeTool({ toolId, version }).then(show, report)}
            >
              {t('useVersion', String(version))}
            </Button>
          </Disclosure>
        ))}
      </Section>
      {!conversationId && tool.enabled && <TryTool key={tool.version} name={name} schema={tool.inputSchema} />}
      <Statistics statistics={view?.tools.find((offered) => offered.name === name)?.statistics} />
    </div>
  );
}
