// The tools that turn to the user.
import { z } from 'zod';
import { DeniedError, NeedsUserError, ValidationError } from '../../shared/errors.ts';
import { placeholderOf } from '../../shared/settings.ts';
import { siteOf, toSite } from '../../shared/sites.ts';
import { untrusted } from '../../shared/untrusted.ts';
import type { Run } from '../runs/run.ts';
import { type CallContext, defineTool, type ToolOutput } from './tool.ts';

export async function currentTab(run: Run): Promise<chrome.tabs.Tab | undefined> {
  return run.tabs.current === undefined ? undefined : chrome.tabs.get(run.tabs.current);
}

/** Nothing looks at the page while the question is open. */
async function handOver(reason: string, context: CallContext): Promise<ToolOutput> {
  const tab = await currentTab(context.run);
  if (tab?.id !== undefined) {
    await chrome.tabs.update(tab.id, { active: true });
    await chrome.windows.update(tab.windowId, { focused: true });
  }
  const { choice } = await context.ask({ kind: 'handover', reason });
  if (choice === 'deny') throw new DeniedError('The user declined to take over.');
  const { text, fingerprint, error } = await context.execute('take_snapshot', {});
  if (error === 'NeedsUserError') throw new NeedsUserError(text);
  return { text: `The user is done.\n${untrusted(text)}`, fingerprint, navigated: true };
}

async function askForSecret(question: string, context: CallContext): Promise<ToolOutput> {
  const site = siteOf((await currentTab(context.run))?.url ?? '');
  if (!site) throw new ValidationError('A secret belongs to one site. Open the page that needs it first.');
  const { choice, text: value } = await context.ask({ kind: 'secret', question, site });
  if (choice === 'deny' || !value) throw new DeniedError('The user declined to give it.');
  const name = `answer-${crypto.randomUUID().slice(0, 4)}`;
  context.run.secrets.push({ name, site, value });
  return { text: `Type it as ${placeholderOf(name)}, on ${site}.` };
}

export const askUser = defineTool({
  name: 'ask_user',
  description:
    'Ask the user. kind "secret": a password or code, kept from you. "handover": they sign in or solve a CAPTCHA.',
  effect: 'read',
  schema: z.strictObject({
    question: z.string().min(1),
    options: z.array(z.string()).max(10).optional(),
    kind: z.enum(['text', 'secret', 'handover']).optional(),
  }),
  async handler({ question, options = [], kind }, context) {
    if (kind === 'handover') return handOver(question, context);
    if (kind === 'secret') return askForSecret(question, context);
    const { choice, text = '' } = await context.ask({ kind: 'text', question, options });
    return { text: choice === 'deny' ? 'The user chose not to answer.' : `The user says: ${text}`, data: text };
  },
});

export const requestAccess = defineTool({
  name: 'request_access',
  description: 'Ask once for all the sites that the task needs.',
  effect: 'read',
  schema: z.strictObject({ sites: z.array(z.string()).min(1).max(50) }),
  async handler({ sites: given }, context) {
    const sites = given.map(toSite);
    await context.requestSites(sites);
    return { text: `Granted: ${sites.join(', ')}.` };
  },
});
