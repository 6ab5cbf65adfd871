import '../shared/jitless.ts';
import { CLIENT_PORT } from '../shared/client-api.ts';
import { PANEL_PORT } from '../shared/panel-keys.ts';
import { modelAsker } from './agent/ask-model.ts';
import { ChatService } from './agent/chat-service.ts';
import { converser } from './agent/converse.ts';
import { loadToolsTool } from './agent/load-tools.ts';
import { recallTool } from './agent/recall.ts';
import { keepBadge } from './bridge/badge.ts';
import { serveClient } from './bridge/client-session.ts';
import { NativeHost } from './bridge/native-host.ts';
import { offerPanel } from './bridge/open-panel.ts';
import { Pairings } from './bridge/pairings.ts';
import { servePanel } from './bridge/panel-session.ts';
import { onPageConnection } from './bridge/ports.ts';
import { notifyOfRuns, type Viewers } from './bridge/run-notifications.ts';
import { BrowserControlManager } from './browser/control-manager.ts';
import { fileTools } from './browser/files/file-tools.ts';
import { createTool } from './factory/create-tool.ts';
import { ToolFactory } from './factory/tool-factory.ts';
import { ToolRegistry } from './factory/tool-registry.ts';
import { SessionManager } from './models/session-manager.ts';
import { BatchService } from './replay/batch/batch-service.ts';
import { healer } from './replay/heal/heal.ts';
import { rememberTool } from './replay/remember.ts';
import { RunRegistry } from './runs/run-registry.ts';
import { HistoryManager } from './storage/history-manager.ts';
import { batch } from './tools/batch.ts';
import { keepStatistics } from './tools/statistics.ts';
import { ToolKinds } from './tools/tool-kinds.ts';
import { ToolService } from './tools/tool-service.ts';
import { askUser, requestAccess } from './tools/user-tools.ts';
import { listenForGestures } from './workflow/triggers/gestures.ts';
import { watchUnattendedRuns } from './workflow/triggers/notices.ts';
import { keepSchedules } from './workflow/triggers/schedule.ts';
import { WorkflowLibrary } from './workflow/workflow-library.ts';
import { WorkflowService } from './workflow/workflow-service.ts';
import { offerWorkflowsAsTools } from './workflow/workflow-tools.ts';

const history = new HistoryManager();
const runs = new RunRegistry(history);
const tools = new ToolService();
const sessions = new SessionManager();
const model = modelAsker(sessions);
const converse = converser(runs, history, sessions, tools);
const chat = new ChatService(runs, tools, converse);
const kinds = new ToolKinds(tools);
const browser = new BrowserControlManager(runs, kinds.instances, model);
const usesPage = (name: string): boolean => browser.tools.some((tool) => tool.name === name);
const workflows = new WorkflowService(
  { tools, runs, converse, model, usesPage, looks: browser.replayLooks },
  new WorkflowLibrary(),
);
const factory = new ToolFactory(tools, new ToolRegistry(tools, runs), model);
workflows.madeToolNamed = (...wanted) => factory.registry.scriptOf(...wanted);
const batches = new BatchService(workflows);
workflows.heal = healer(workflows.library);
const pairings = new Pairings(runs);
const viewers: Viewers = new Set();
const services = { runs, tools, history, sessions, chat, converse, workflows, factory, kinds, batches };
const host = new NativeHost((channel, attached, isHost) =>
  serveClient(channel, { ...services, isHost, pairings: attached ? pairings : undefined }),
);

tools.register(
  ...browser.tools,
  ...fileTools(model),
  batch,
  askUser,
  requestAccess,
  recallTool(history),
  loadToolsTool(tools),
  createTool(factory),
  rememberTool,
);
offerWorkflowsAsTools(workflows);

offerPanel();
onPageConnection(CLIENT_PORT, (channel) => serveClient(channel, services));
onPageConnection(PANEL_PORT, (channel) => servePanel(channel, { ...services, pairings, viewers }));
keepBadge(runs);
notifyOfRuns(runs, history, viewers);
keepStatistics(runs, tools);
host.keepConnected();
listenForGestures(workflows);
watchUnattendedRuns(runs, workflows.library);
const recovered = Promise.allSettled([chat.recover(), workflows.recover(), batches.recover()]);
keepSchedules(workflows, recovered);
void recovered.then(() => browser.detachOrphans());
