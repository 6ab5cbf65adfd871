import { ValidationError } from '../../shared/errors.ts';
import { type PanelApi, type PanelListener, type PanelResults, panelRequests } from '../../shared/panel-api.ts';
import { type Channel, connect, validated } from '../../shared/rpc.ts';
import type { ChatService } from '../agent/chat-service.ts';
import type { ToolFactory } from '../factory/tool-factory.ts';
import type { SessionManager } from '../models/session-manager.ts';
import type { BatchService } from '../replay/batch/batch-service.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import type { HistoryManager } from '../storage/history-manager.ts';
import { lastRunOf } from '../storage/run-records.ts';
import type { ToolKinds } from '../tools/tool-kinds.ts';
import { readCommand } from '../workflow/triggers/command.ts';
import { onNoticesChanged } from '../workflow/triggers/notices.ts';
import type { WorkflowService } from '../workflow/workflow-service.ts';
import { backupHandlers } from './backup-handlers.ts';
import { factoryHandlers } from './factory-handlers.ts';
import { historyHandlers } from './history-handlers.ts';
import type { Pairings } from './pairings.ts';
import { replayHandlers } from './replay-handlers.ts';
import type { Viewers } from './run-notifications.ts';
import { settingsHandlers } from './settings-handlers.ts';
import { toolsHandlers } from './tools-handlers.ts';
import { workflowHandlers } from './workflow-handlers.ts';

export interface PanelServices {
  runs: RunRegistry;
  history: HistoryManager;
  sessions: SessionManager;
  chat: ChatService;
  pairings: Pairings;
  workflows: WorkflowService;
  factory: ToolFactory;
  kinds: ToolKinds;
  batches: BatchService;
  viewers: Viewers;
}

/** Serves one side panel. It sees every run, and none ends when it closes. */
export function servePanel(channel: Channel, services: PanelServices): void {
  const { runs, history, sessions, chat, pairings, workflows, batches, viewers } = services;
  const api = validated<typeof panelRequests, PanelResults>(panelRequests, {
    ...workflowHandlers(workflows, batches),
    ...replayHandlers(workflows, batches),
    ...toolsHandlers(services.kinds, runs),
    ...backupHandlers(runs, () =>
      Promise.all([
        workflows.library.load(),
        services.kinds.load(),
        services.factory.registry.reload(),
        history.search.forget(),
      ]),
    ),
    ...factoryHandlers(services.factory),
    ...historyHandlers(history, runs),
    ...settingsHandlers(sessions),
    listRuns: () => runs.live,
    async send(message) {
      await workflows.library.ready;
      const command = readCommand(message.text, workflows.library);
      if (command && message.files.length > 0)
        throw new ValidationError(
          'A workflow takes its files from the granted folder. Grant one, and remove the attachments.',
        );
      const starting = command
        ? workflows.launch(command.saved.id, { input: command.input, tabId: message.tabId })
        : chat.send(message);
      return { conversationId: (await starting).conversationId };
    },
    async resume({ conversationId, answering, options }) {
      const { kind } = (await lastRunOf(conversationId)) ?? {};
      if (kind === 'batch' || kind === 'workflow')
        await (kind === 'batch' ? batches : workflows).resume(conversationId);
      else await chat.resume(conversationId, answering, options);
    },
    takeOver: ({ runId }) => void chat.takeOver(runs.get(runId)),
    stop: ({ runId }) => void runs.find(runId)?.stop(),
    answer: ({ runId, questionId, answer }) => void runs.find(runId)?.answer(questionId, answer),

    listClients: () => pairings.list(),
    revokeClient: async ({ clientId }) => void (await pairings.revoke(clientId)),
    allowLocalhost: async ({ clientId, isAllowed }) => void (await pairings.allowLocalhost(clientId, isAllowed)),
    shareTab: async ({ clientId, tabId }) => void (await pairings.shareTab(clientId, tabId)),
  });
  const panel = connect<PanelListener, PanelApi>(channel, api);
  const isViewing = (conversationId: string): Promise<boolean> => panel.isViewing(conversationId);
  viewers.add(isViewing);
  channel.onClose(() => viewers.delete(isViewing));
  channel.onClose(runs.subscribe((event) => void panel.onEvent.asEvent(event)));
  channel.onClose(onNoticesChanged(() => void panel.onNoticesChanged.asEvent()));
}
