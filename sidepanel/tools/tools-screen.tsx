import { Plus, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { ToolView } from '../../shared/tools-api.ts';
import { formatCount, t, toolLabel, toolPurpose } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go } from '../state/store.ts';
import { useUnsaved } from '../state/unsaved.ts';
import { worker } from '../state/worker.ts';
import { Badge } from '../ui/badge.tsx';
import { Empty } from '../ui/empty.tsx';
import { Field } from '../ui/field.tsx';
import { ImportButton } from '../ui/import-button.tsx';
import { ListRow } from '../ui/list-row.tsx';
import { Section } from '../ui/section.tsx';
import { addFile } from './add-tools-screen.tsx';
import { FactoryMetrics } from './factory-metrics.tsx';
import { ServerCard } from './server-card.tsx';

/** The user's own come first. Made tools have a list of their own. */
const GROUPS = ['rest', 'mcp', 'workflow', 'builtIn', 'data'] as const;

function groupOf({ kind }: ToolView): string {
  if (kind === 'stateful' || kind === 'stateless') return 'data';
  return kind === 'built-in' ? 'builtIn' : kind;
}

export default function ToolsScreen(): ReactNode {
  const [view, setView] = useLoaded(worker.listTools, []);
  const [made, setMade] = useLoaded(worker.listMadeTools, []);
  const [query, setQuery] = useUnsaved('tool search', '');
  if (!view || !made) return null;

  const words = query.toLowerCase().split(/\s+/);
  const matches = ({ name, description }: Pick<ToolView, 'name' | 'description'>): boolean =>
    words.every((word) =>
      `${name} ${description} ${toolLabel(name)} ${toolPurpose(name)}`.toLowerCase().includes(word),
    );
  const byKind = Map.groupBy(view.tools.filter(matches), groupOf);
  const madeShown = made.filter(matches);

  async function importFile(file: unknown): Promise<void> {
    await addFile(file);
    setView(await worker.listTools());
    setMade(await worker.listMadeTools());
  }

  return (
    <div className="screen">
      <small>{t('toolsIntro')}</small>
      <div className="actions">
        <Button className="button primary" onPress={() => go('addTools')}>
          <Plus />
          {t('addTools')}
        </Button>
        <ImportButton onImport={importFile} />
      </div>
      <Field
        type="search"
        aria-label={t('searchTools')}
        placeholder={t('searchTools')}
        value={query}
        onChange={setQuery}
      />
      {byKind.size + madeShown.length === 0 && <Empty icon={SearchX} text={t('noMatch')} />}
      {!query && view.servers.length > 0 && (
        <Section title={t('mcpServers')}>
          {view.servers.map((server) => (
            <ServerCard key={server.name} server={server} onChange={setView} />
          ))}
        </Section>
      )}
      {madeShown.length > 0 && (
        <Section title={t('kind_made')}>
          <div>
            {madeShown.map(({ id, name, description, enabled, conversationId }) => (
              <ListRow key={id} title={name} note={description} onOpen={() => go('madeTool', id)}>
                {conversationId && <Badge>{t('notKept')}</Badge>}
                {!enabled && <Badge>{t('off')}</Badge>}
              </ListRow>
            ))}
          </div>
        </Section>
      )}
      {!query && <FactoryMetrics />}
      {GROUPS.filter((kind) => byKind.has(kind)).map((kind) => (
        <Section key={kind} title={t(`kind_${kind}`)}>
          <div>
            {byKind.get(kind)?.map((tool) => (
              <ToolRow key={tool.name} tool={tool} />
            ))}
          </div>
        </Section>
      ))}
    </div>
  );
}

function ToolRow({ tool: { name, description, enabled, isChanged, statistics } }: { tool: ToolView }): ReactNode {
  return (
    <ListRow title={toolLabel(name)} note={toolPurpose(name) || description} onOpen={() => go('tool', name)}>
      {isChanged && <Badge tone="caution">{t('changed')}</Badge>}
      {!enabled && <Badge>{t('off')}</Badge>}
      {statistics && <small>{t('callCount', formatCount(statistics.calls))}</small>}
    </ListRow>
  );
}
