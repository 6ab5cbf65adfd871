import '../shared/jitless.ts';
import { CLIENT_PORT } from '../shared/client-api.ts';
import { serveClient } from './bridge/client-session.ts';
import { offerPanel } from './bridge/open-panel.ts';
import { onPageConnection } from './bridge/ports.ts';
import { RunRegistry } from './runs/run-registry.ts';
import { HistoryManager } from './storage/history-manager.ts';
import { ToolService } from './tools/tool-service.ts';

const history = new HistoryManager();
const runs = new RunRegistry(history);
const tools = new ToolService();

offerPanel();
onPageConnection(CLIENT_PORT, (channel) => serveClient(channel, runs, tools));
