import type { Outcome } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import type { Handlers } from '../../shared/rpc.ts';
import { tableOf } from '../../shared/sheets/table.ts';
import type { ToolsResults, ToolsView, toolsRequests } from '../../shared/tools-api.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { ownersOfState } from '../storage/tool-state.ts';
import { TABLES } from '../tools/stateful/tables.ts';
import { readStatistics } from '../tools/statistics.ts';
import type { ToolKinds } from '../tools/tool-kinds.ts';

export function toolsHandlers(kinds: ToolKinds, runs: RunRegistry): Handlers<typeof toolsRequests, ToolsResults> {
  const { tools, instances, sessions } = kinds;

  const mcpToolNamed = (name: string) =>
    kinds.servers.flatMap((server) =>
      server.offers.filter((offer) => server.toolNameOf(offer) === name).map((offer) => ({ server, offer })),
    )[0];

  async function view(): Promise<ToolsView> {
    const [statistics] = await Promise.all([readStatistics(), tools.ready]);
    return {
      tools: tools.everyConversationHas().map((tool) => {
        const { server, offer } = (tool.kind === 'mcp' && mcpToolNamed(tool.name)) || {};
        const { kind = 'built-in', name } = tool;
        const enabled = tools.find(name) !== undefined;
        return {
          ...tools.listingOf(tool),
          kind,
          enabled,
          statistics: statistics[name],
          server: server?.name,
          isChanged: offer?.isChanged,
        };
      }),
      servers: kinds.servers.map((server) => ({
        name: server.name,
        url: server.config.url,
        isFromFile: kinds.fromHost?.servers.includes(server) ?? false,
        isConnected: sessions.isOpen(server),
        error: server.error,
      })),
    };
  }

  return {
    listTools: view,
    addTools: ({ file }) => kinds.add(file).then(view),
    removeTools: ({ kind, name }) => kinds.remove(kind, name).then(view),
    connectServer: ({ name }) => kinds.server(name).refresh(true).then(view, view),
    enableTool: ({ name, enabled }) => kinds.enable(name, enabled).then(view),
    markReadOnly({ name, readOnly }) {
      const found = mcpToolNamed(name);
      if (!found) throw new NotFoundError(`Tool not found: ${name}`);
      return found.server.mark(found.offer, readOnly).then(view);
    },
    async tryTool({ name, args }) {
      const run = await runs.start({ kind: 'chat', title: name });
      void run.perform(async (): Promise<Outcome> => {
        const { status, text } = await tools.execute(name, args, { run });
        run.signal.throwIfAborted();
        return { status: status === 'done' ? 'done' : 'failed', text };
      });
      return { conversationId: run.conversationId };
    },

    async listTables({ conversationId }) {
      const owners = await ownersOfState(conversationId, TABLES.name);
      const lists = owners.map((ownerId) =>
        instances.use(TABLES, { conversationId, ownerId }, (tables) =>
          tables.list().map((table) => ({ ...table, ownerId })),
        ),
      );
      return (await Promise.all(lists)).flat();
    },
    readTable: ({ name, limit, ...owner }) =>
      instances.use(TABLES, owner, (tables) => tableOf(tables.rowsOf(name).slice(0, limit))),
  };
}
