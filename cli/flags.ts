import { type Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { TaskRequest } from '../shared/client-api.ts';
import { MAX_STEP_LIMIT } from '../shared/limits.ts';
import { SERVER_PROVIDERS, TOOL_CALL_MODES } from '../shared/models.ts';
import { parseSite, siteOf } from '../shared/sites.ts';
import { say } from './terminal.ts';

export interface BrowserFlags {
  headless?: true;
  profile?: string;
  browser?: string;
  browserArg?: string[];
  viewport?: { width: number; height: number };
  attach?: true;
}

type ModelFlags = TaskRequest['model'];

export interface AgentFlags extends BrowserFlags, ModelFlags {
  maxLoops?: number;
  allow?: string[];
  yes?: true;
  tools?: string;
  files?: string;
}

function refuse(advice: string): never {
  throw new InvalidArgumentError(advice);
}

export function parseUrl(text: string): string {
  const isLocal = /^(?:(?:[\w.-]+\.)?localhost|[\d.]+|\[.*\])(?::\d+)?(?:\/|$)/.test(text);
  const hasScheme = /^[a-z][a-z\d+-]*:(?!\d)/i.test(text);
  const address = hasScheme ? text : `${isLocal ? 'http' : 'https'}://${text}`;
  return siteOf(address) ? new URL(address).href : refuse('Give an http or https address.');
}

function parseViewport(text: string): BrowserFlags['viewport'] {
  const [, width, height] = /^([1-9]\d{2,3})x([1-9]\d{2,3})$/i.exec(text) ?? refuse('Give a size such as 1280x800.');
  return { width: Number(width), height: Number(height) };
}

export function wholeNumberUpTo(most: number): (text: string) => number {
  return (text) => {
    const count = /^\d+$/.test(text) ? Number(text) : 0;
    return count >= 1 && count <= most ? count : refuse(`Give a whole number from 1 to ${most}.`);
  };
}

function addSite(text: string, sites: string[] = []): string[] {
  const [, host = text, allPorts = ''] = /^(.+)(:\*)$/.exec(text) ?? [];
  const site = text === '*' ? text : parseSite(host);
  return [...sites, (site ?? refuse('Give a host such as example.com, or * for every site.')) + allPorts];
}

export function withBrowserFlags<Args extends unknown[], Flags extends Record<string, unknown>>(
  command: Command<Args, Flags>,
) {
  return command
    .optionsGroup('Browser:')
    .option('--headless', 'run without a window')
    .option('--profile <dir>', 'the browser profile (default: ~/.errand/profile)')
    .option('--browser <path>', 'the Chrome, Chromium, Edge or Brave to start')
    .option('--browser-arg <flag>', 'a flag for the browser (repeats)', (flag, flags: string[] = []) => [
      ...flags,
      flag,
    ])
    .option('--viewport <WxH>', 'the size of the page', parseViewport)
    .addOption(
      new Option('--attach', 'use your everyday browser (see "errand connect")').conflicts([
        'headless',
        'profile',
        'browser',
        'browserArg',
        'viewport',
      ]),
    );
}

export function withAgentFlags<Args extends unknown[], Flags extends Record<string, unknown>>(
  command: Command<Args, Flags>,
) {
  return withBrowserFlags(command)
    .optionsGroup("Model (default: the profile's; the key comes from ERRAND_API_KEY):")
    .addOption(new Option('--provider <name>', 'the kind of server').choices(SERVER_PROVIDERS))
    .option('--base-url <url>', "the server's address")
    .option('--model <name>', 'the model')
    .addOption(new Option('--tool-calls <mode>', 'how the model calls tools').choices(TOOL_CALL_MODES))
    .option('--max-loops <n>', 'the step limit', wholeNumberUpTo(MAX_STEP_LIMIT))
    .optionsGroup('Grants:')
    .option('--allow <site>', 'a site that may be used (repeats; * is every site)', addSite)
    .option('--yes', 'answer confirmations; never adds a site')
    .option('--files <dir>', 'the only folder that uploads come from; saved files go there too')
    .option('--tools <file>', 'a file of REST tools and MCP servers; it grants its own endpoints');
}

export function grantsOf({ allow = [], yes, attach }: AgentFlags, url = ''): Pick<TaskRequest, 'sites' | 'confirmAll'> {
  if (attach && (allow.length > 0 || yes))
    say('With --attach, only the side panel grants: --allow and --yes are ignored.');
  return { sites: allow.concat(siteOf(url) ?? []), confirmAll: yes ?? false };
}

export function modelOf(flags: AgentFlags): Pick<TaskRequest, 'model' | 'apiKey' | 'maxLoops'> {
  const { provider, baseUrl, model, toolCalls, maxLoops } = flags;
  return { model: { provider, baseUrl, model, toolCalls }, apiKey: process.env.ERRAND_API_KEY || undefined, maxLoops };
}
