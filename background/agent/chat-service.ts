import type { ChatOptions } from '../../shared/chat-options.ts';
import type { Mention } from '../../shared/entries.ts';
import { NotFoundError, ValidationError } from '../../shared/errors.ts';
import { unpack } from '../../shared/packing.ts';
import type { SentFile } from '../../shared/sent-file.ts';
import { siteOf, sitesIn } from '../../shared/sites.ts';
import { maskTypedSecrets } from '../../shared/typed-secrets.ts';
import type { Run } from '../runs/run.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { type Grants, lastRunOf, type RunRecord, unendedRuns } from '../storage/run-records.ts';
import { typedSecretsOf } from '../storage/typed-secrets.ts';
import { Secrets } from '../tools/secrets.ts';
import type { ToolService } from '../tools/tool-service.ts';
import type { Converse, Task } from './converse.ts';
import { mentionedTab } from './mentions.ts';
import { rewind } from './rewind.ts';
import { steer } from './steer.ts';
import { Steering } from './steering.ts';

export interface PanelMessage extends ChatOptions {
  conversationId?: string;
  text: string;
  tabId?: number;
  files?: SentFile[];
  selection?: string;
  mentions?: Mention[];
  replaces?: number;
}

const ALL_ON: ChatOptions = { includePageContext: true, enableBrowserControl: true };

/** Sites last for the conversation, as what was read there does. Approvals do not. */
function grantsAfter(last: RunRecord | undefined, named: string[]): Partial<Grants> {
  const sites = [...new Set([...(last?.grants.sites ?? []), ...named])];
  return { ...last?.grants, sites, controls: [], confirmAll: false, trustedSites: [] };
}

/** Starts chat runs, steers and continues them, and takes up those that a dead worker left. */
export class ChatService {
  readonly #steerings = new WeakMap<Run, Steering>();
  readonly #takenOver = new WeakSet<Run>();

  constructor(
    private readonly runs: RunRegistry,
    private readonly tools: ToolService,
    private readonly converse: Converse,
  ) {}

  /** The user's own message, which grants the tab that they are on, those that they mention and the sites that they typed. */
  async send(message: PanelMessage): Promise<Run> {
    const { conversationId, text, tabId, files = [], selection, mentions = [], replaces, ...chat } = message;
    const tabs = await Promise.all(mentions.map(mentionedTab));
    const said = { text, selection, files: files.map(unpack), mentions, tabs };
    const named = [...sitesIn(maskTypedSecrets(text)), ...mentions.map(({ site }) => site)];
    for (const { id } of mentions) this.#requireFree(id, conversationId);

    const live = conversationId && replaces === undefined ? this.runs.inConversation(conversationId) : undefined;
    const steering = live && this.#steerings.get(live);
    if (live && steering?.isOpen && !live.signal.aborted) {
      await steer(this.tools.scopeOf(live), this.runs, steering, said, named);
      return live;
    }
    if (steering) await live?.ended;

    const after = conversationId ? await lastRunOf(conversationId) : undefined;
    const usesTab = tabId !== undefined && (chat.includePageContext || chat.enableBrowserControl);
    const tab = usesTab ? await chrome.tabs.get(tabId) : undefined;
    if (usesTab) this.#requireFree(tabId, conversationId);
    const grants = grantsAfter(after, [siteOf(tab?.url ?? '') ?? [], named].flat());
    const title = text || files.map(({ name }) => name).join(', ');
    const about = (await Secrets.of()).redact({ title, userPage: tab?.url });
    const run = await this.runs.start({ kind: 'chat', ...about, conversationId, tabId: tab?.id, after, grants, chat });
    this.#perform(run, async () => {
      const original = replaces === undefined ? undefined : await rewind(run, replaces, replaces);
      return { ...chat, ...said, original };
    });
    return run;
  }

  /** With `answering`, the model answers that message afresh. A program's task goes on as the user's own. */
  async resume(conversationId: string, answering?: number, options = ALL_ON): Promise<void> {
    const after = await lastRunOf(conversationId);
    if (after?.kind !== 'chat') throw new NotFoundError('This conversation has no task to go on with. Send a message.');
    const { chat: before = ALL_ON } = after;
    // What the user has switched off since stays off. Only a new message switches anything on, as it grants the tab.
    const chat = {
      includePageContext: before.includePageContext && options.includePageContext,
      enableBrowserControl: before.enableBrowserControl && options.enableBrowserControl,
    };
    const grants = after.chat ? after.grants : grantsAfter(after, []);
    const run = await this.runs.start({ kind: 'chat', title: '', conversationId, after, grants, chat });
    this.#perform(run, async () => {
      if (answering !== undefined) await rewind(run, answering, answering + 1);
      return chat;
    });
  }

  /** The task waits after the step that it is on, and looks at nothing until the user hands back. */
  takeOver(run: Run): void {
    if (!run.record.chat?.enableBrowserControl) throw new ValidationError('This task does not use the browser.');
    if (this.#takenOver.has(run)) return;
    this.#takenOver.add(run);
    this.#steerings.get(run)?.interrupt(async ({ entries }) => {
      const question = chrome.i18n.getMessage('takenOver');
      const step = await this.tools.execute('ask_user', { question, kind: 'handover' }, { run });
      this.#takenOver.delete(run);
      entries.push(step);
      if (step.status !== 'done') run.stop();
    });
  }

  /** A panel's chat goes on by itself, unless the browser was restarted and its tabs are gone. */
  async recover(): Promise<void> {
    for (const record of await unendedRuns()) {
      if (['workflow', 'batch'].includes(record.kind) || this.runs.inConversation(record.conversationId)) continue;
      const { chat } = record;
      const canGoOn = await this.runs.isOfThisBrowser(record);
      const run = await this.runs.takeUp(record);
      if (chat && canGoOn) {
        this.#perform(run, async () => chat);
        if (record.isHandedOver && chat.enableBrowserControl) this.takeOver(run);
      } else {
        await run.perform(async () => ({
          status: 'unfinished',
          kind: 'restarted',
          text: 'Errand was restarted before this was done.',
        }));
      }
    }
  }

  #perform(run: Run, prepare: () => Promise<Task>): void {
    const steering = new Steering();
    this.#steerings.set(run, steering);
    void run.perform(async () => {
      try {
        run.secrets.push(...(await typedSecretsOf(run.conversationId)));
        return await this.converse(this.tools.scopeOf(run), await prepare(), steering);
      } finally {
        await steering.close();
        await notePage(run);
      }
    });
  }

  #requireFree(tabId: number, conversationId?: string): void {
    const owner = this.runs.ownerOf(tabId);
    if (owner && owner.conversationId !== conversationId)
      throw new Error('Another task is working in this tab. Stop it, or ask from another tab.');
  }
}

/** A page that the task itself loaded in the user's tab is not one that the user has gone to. */
async function notePage(run: Run): Promise<void> {
  const { record } = run;
  const [tabId] = run.tabs.owned;
  const tab = tabId === undefined ? undefined : await chrome.tabs.get(tabId).catch(() => undefined);
  if (tab && tab.url !== record.userPage) record.userPage = (await Secrets.of(run)).redact(tab.url);
}
