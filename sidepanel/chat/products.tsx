import { Workflow, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Entry } from '../../shared/entries.ts';
import type { ToolsResults } from '../../shared/tools-api.ts';
import { formatNumber, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { go, openRun, report, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { SheetExport, SheetTable } from '../ui/sheet.tsx';

const SHOWN_ROWS = 1000;

/** How often the tools have worked in the open conversation, which tells when to ask for their products again. */
function useCallsOf(...tools: string[]): number {
  return usePanel(
    ({ entries }) =>
      entries.filter((entry) => entry.type === 'step' && tools.includes(entry.tool) && entry.status === 'done').length,
  );
}

/** What a conversation leaves behind: its tables, the tools that it made, and the job itself. */
export default function Products({ conversationId }: { conversationId: string }): ReactNode {
  const tableCalls = useCallsOf('table', 'extract');
  const [tables] = useLoaded(() => (tableCalls ? worker.listTables({ conversationId }) : undefined), [tableCalls]);
  const canBeSaved = usePanel((state) => {
    const last = state.entries.at(-1);
    const kind = state.conversation?.kind;
    const isDone = !openRun(state) && last?.type === 'end' && last.status === 'done';
    // Errand's own first look at the page is no job to repeat.
    const isJob = (entry: Entry): boolean =>
      entry.type === 'step' && entry.status === 'done' && (kind === 'recording' || entry.callId !== undefined);
    return isDone && (kind === 'chat' || kind === 'recording') && state.entries.some(isJob);
  });
  return (
    <div className="stack products">
      {tables?.map((table) => (
        <CollectedTable key={`${table.ownerId} ${table.name}`} conversationId={conversationId} {...table} />
      ))}
      <MadeTools conversationId={conversationId} />
      {canBeSaved && (
        <Button className="button" onPress={() => go('saveWorkflow', conversationId)}>
          <Workflow />
          {t('saveAsWorkflow')}
        </Button>
      )}
    </div>
  );
}

function CollectedTable({
  count,
  ...which
}: ToolsResults['listTables'][number] & { conversationId: string }): ReactNode {
  const [table] = useLoaded(() => worker.readTable({ ...which, limit: SHOWN_ROWS }), [count]);
  return (
    <Disclosure title={which.name} note={t('rowCount', formatNumber(count))} startsOpen>
      {table && <SheetTable label={which.name} table={table} />}
      {count > SHOWN_ROWS && <small>{t('firstRows', formatNumber(SHOWN_ROWS))}</small>}
      <SheetExport name={which.name} read={() => worker.readTable(which)} />
    </Disclosure>
  );
}

function MadeTools({ conversationId }: { conversationId: string }): ReactNode {
  const made = useCallsOf('create_tool');
  const [tools = [], setTools] = useLoaded(async () => {
    return made ? (await worker.listMadeTools()).filter((tool) => tool.conversationId === conversationId) : [];
  }, [made]);

  async function keep(toolId: string): Promise<void> {
    const kept = await worker.keepMadeTool({ toolId });
    setTools(tools.map((tool) => (tool.id === toolId ? kept : tool)));
  }

  return tools.map(({ id, name, conversationId: home }) => (
    <div key={name} className="line other-run">
      <Wrench />
      <span className="clipped spacer">{name}</span>
      <Button className="button quiet" aria-label={t('viewNamed', name)} onPress={() => go('madeTool', id)}>
        {t('view')}
      </Button>
      <Button className="button quiet" isDisabled={!home} onPress={() => keep(id).catch(report)}>
        {t(home ? 'keep' : 'kept')}
      </Button>
    </div>
  ));
}
