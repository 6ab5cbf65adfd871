import type { ChatOptions } from '../../shared/chat-options.ts';
import type { Mention, UserMessage } from '../../shared/entries.ts';
import { placeholderOf } from '../../shared/settings.ts';
import { siteOf } from '../../shared/sites.ts';
import { typedSecretsIn } from '../../shared/typed-secrets.ts';
import type { Run } from '../runs/run.ts';
import { keepTypedSecrets } from '../storage/typed-secrets.ts';
import { Secrets } from '../tools/secrets.ts';
import { currentTab } from '../tools/user-tools.ts';
import { describeFiles, storeAttachments, withFreeNames } from './attachments.ts';

export interface Said {
  text: string;
  files?: File[];
  selection?: string;
  mentions?: Mention[];
  /** The tabs that the user mentioned. */
  tabs?: chrome.tabs.Tab[];
  /** The message that this is an edit of. Its attachments are kept. */
  original?: UserMessage;
}

/** Each is bound to the site that the message names, or else to the one that the task is on. */
async function adoptSecretsIn(text: string, run: Run): Promise<void> {
  const typed = typedSecretsIn(text);
  if (typed.length === 0) return;
  const tab = await currentTab(run).catch(() => undefined);
  const here = siteOf(tab?.url ?? '') ?? 'no site';
  for (const { value, site = here } of typed)
    run.secrets.push({ name: `typed-${crypto.randomUUID().slice(0, 4)}`, site, value });
  await keepTypedSecrets(run.conversationId, run.secrets);
}

function describeContext(run: Run, secrets: Secrets, { enableBrowserControl }: ChatOptions): string {
  const now = `Now: ${new Date().toString().replace(/:\d\d GMT(\S+).*/, ' UTC$1')}`;
  if (!enableBrowserControl) return now;
  const sites = run.grants.sites.join(', ') || 'none yet';
  const usable = secrets.all.map(({ name, site }) => `${placeholderOf(name)} on ${site}`).join(', ');
  return `${now}. Sites granted: ${sites}${usable && `. Secrets, to type as written: ${usable}`}`;
}

/** Stores the attachments, and resolves to the message as history and the model may have it. */
export async function userMessage(run: Run, said: Said, options: ChatOptions): Promise<UserMessage> {
  const { text, mentions, tabs = [], original, selection = original?.selection } = said;
  // A workflow's goal is no message of the user's.
  if (run.record.kind === 'chat' || run.record.kind === 'client') await adoptSecretsIn(text, run);
  const secrets = await Secrets.of(run);
  const files = await withFreeNames(run, said.files ?? [], original?.attached);
  const names = files.map(({ name }) => name);
  // A file of the same name takes the place of the original's.
  const attached = [...new Set([...(original?.attached ?? []), ...names])];
  const pictures = (original?.files ?? []).filter(({ name }) => !names.includes(name));
  const mentioned = tabs.map(({ title = '' }) => title);
  return {
    type: 'user',
    ...secrets.redact({ text: text.toWellFormed(), selection: selection?.toWellFormed(), mentioned }),
    context: describeContext(run, secrets, options) + (await describeFiles(run, attached, options)),
    files: [...pictures, ...(await storeAttachments(run, files))],
    attached,
    mentions,
  };
}
