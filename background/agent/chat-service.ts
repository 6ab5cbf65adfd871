import { abortable } from '../../shared/abort.ts';
import type { Outcome } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import { type SentFile, unpack } from '../../shared/files.ts';
import { placeholderOf } from '../../shared/settings.ts';
import { siteOf, sitesIn } from '../../shared/sites.ts';
import type { SessionManager } from '../models/session-manager.ts';
import type { Run } from '../runs/run.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import type { HistoryManager } from '../storage/history-manager.ts';
import { type ChatOptions, type Grants, lastRunOf, unendedRuns } from '../storage/run-records.ts';
import { storedSettings } from '../storage/settings.ts';
import { Secrets } from '../tools/secrets.ts';
import type { Scope } from '../tools/tool.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { describeFiles, storeAttachments } from './attachments.ts';
import { settleInterruptedSteps } from './interrupted.ts';
import { PromptHandler } from './prompt-handler.ts';
import { Transcript } from './transcript.ts';

export interface Task extends ChatOptions {
  /** Left out to go on from where the conversation stands. */
  text?: string;
  maxLoops?: number;
  files?: File[];
}

export interface PanelMessage extends ChatOptions {
  conversationId?: string;
  text: string;
  tabId?: number;
  files?: SentFile[];
}

/** Starts chat runs, continues them, and takes up those that a dead worker left. */
export class ChatService {
  constructor(
    private readonly runs: RunRegistry,
    private readonly history: HistoryManager,
    private readonly sessions: SessionManager,
    private readonly tools: ToolService,
  ) {}

  /** The user's own message, which grants the tab that they are on and the sites that they typed. */
  async send({ conversationId, text, tabId, files: sent = [], ...chat }: PanelMessage): Promise<Run> {
    const files = sent.map(unpack);
    const after = conversationId ? await lastRunOf(conversationId) : undefined;
    const usesTab = tabId !== undefined && (chat.includePageContext || chat.enableBrowserControl);
    const tab = usesTab ? await chrome.tabs.get(tabId) : undefined;
    const owner = usesTab ? this.runs.ownerOf(tabId) : undefined;
    if (owner && owner.conversationId !== conversationId) {
      throw new Error('Another task is working in this tab. Stop it, or ask from another tab.');
    }
    const named = [siteOf(tab?.url ?? '') ?? [], sitesIn(text)].flat();
    // Sites last for the conversation, as what was read there does. Approvals of controls do not.
    const grants: Partial<Grants> = {
      ...after?.grants,
      sites: [...new Set([...(after?.grants.sites ?? []), ...named])],
      controls: [],
      confirmAll: false,
    };
    const title = (await Secrets.of()).redact(text);
    const run = await this.runs.start({ kind: 'chat', title, conversationId, tabId: tab?.id, after, grants, chat });
    void this.#perform(run, { ...chat, text, files });
    return run;
  }

  async resume(conversationId: string): Promise<void> {
    const after = await lastRunOf(conversationId);
    if (!after?.chat) throw new NotFoundError('Only a task that was started in the panel can be continued here.');
    const { chat, grants } = after;
    void this.#perform(await this.runs.start({ kind: 'chat', title: '', conversationId, after, grants, chat }), chat);
  }

  /** A panel's chat goes on by itself, unless the browser was restarted and its tabs are gone. */
  async recover(): Promise<void> {
    for (const record of await unendedRuns()) {
      if (['workflow', 'batch'].includes(record.kind) || this.runs.inConversation(record.conversationId)) continue;
      const canGoOn = await this.runs.isOfThisBrowser(record);
      const run = await this.runs.takeUp(record);
      if (record.chat && canGoOn) void this.#perform(run, record.chat);
      else
        await run.perform(async () => ({ status: 'unfinished', text: 'Errand was restarted before this was done.' }));
    }
  }

  #perform(run: Run, task: Task): Promise<Outcome> {
    return run.perform(() => this.converse(this.tools.scopeOf(run), task));
  }

  /** Does a task within a run, and leaves the run going. Inside a step, the model starts with no history. */
  async converse(scope: Scope, { text, maxLoops, files = [], ...options }: Task): Promise<Outcome> {
    const { run, signal, seq } = scope;
    const stored = seq === undefined ? await this.history.read(run.conversationId) : [];
    const transcript = new Transcript(
      scope,
      stored.filter(({ parent }) => parent === undefined),
    );
    const last = transcript.entries.findLast(({ type }) => type !== 'end');
    if (text !== undefined) {
      const secrets = await Secrets.of(run);
      const context = describeContext(run, secrets, options) + (await describeFiles(run, files));
      const pictures = await storeAttachments(run, files);
      await transcript.append({
        type: 'user',
        text: secrets.redact(text.toWellFormed()),
        context,
        files: pictures,
        attached: files.map(({ name }) => name),
      });
    } else if (last?.type === 'assistant' && last.calls.length === 0) {
      await transcript.append({ type: 'note', text: 'Go on with the task.' });
    }
    await settleInterruptedSteps(run, transcript);
    const opening = Promise.all([this.sessions.open(run.modelChoice, run.conversationId), this.tools.ready]);
    const [session] = await abortable(opening, signal);
    const { budget } = run;
    try {
      const handler = new PromptHandler(scope, transcript, session, this.tools, options);
      return await handler.handle(maxLoops ?? (await storedSettings.get()).maxLoops);
    } finally {
      run.budget = budget;
    }
  }
}

function describeContext(run: Run, secrets: Secrets, { enableBrowserControl }: ChatOptions): string {
  const now = `Now: ${new Date().toString().replace(/:\d\d GMT(\S+).*/, ' UTC$1')}`;
  if (!enableBrowserControl) return now;
  const sites = run.grants.sites.join(', ') || 'none yet';
  const usable = secrets.all.map(({ name, site }) => `${placeholderOf(name)} on ${site}`).join(', ');
  return `${now}. Sites granted: ${sites}${usable && `. Secrets, to type as written: ${usable}`}`;
}
