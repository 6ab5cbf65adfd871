import '../shared/jitless.ts';
import { CLIENT_PORT } from '../shared/client-api.ts';
import { PANEL_PORT } from '../shared/panel-api.ts';
import { ChatService } from './agent/chat-service.ts';
import { recallTool } from './agent/recall.ts';
import { serveClient } from './bridge/client-session.ts';

import { offerPanel } from './bridge/open-panel.ts';

import { servePanel } from './bridge/panel-session.ts';

import { onPageConnection } from './bridge/ports.ts';
import { SessionManager } from './models/session-manager.ts';
import { RunRegistry } from './runs/run-registry.ts';
import { HistoryManager } from './storage/history-manager.ts';
import { batch } from './tools/batch.ts';
import { ToolService } from './tools/tool-service.ts';
import { askUser, requestAccess } from './tools/user-tools.ts';

const history = new HistoryManager();
const runs = new RunRegistry(history);
const tools = new ToolService();
const sessions = new SessionManager();
const chat = new ChatService(runs, history, sessions, tools);

tools.register(batch, askUser, requestAccess, recallTool(history));

offerPanel();
onPageConnection(CLIENT_PORT, (channel) => serveClient(channel, runs, tools));
onPageConnection(PANEL_PORT, (channel) => servePanel(channel, { runs, history, sessions, chat }));
void chat.recover();
