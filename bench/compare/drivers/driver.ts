import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { findBrowser } from '../../../cli/browser/find-browser.ts';
import { envAt } from '../../../e2e/support/cli.ts';

export const BROWSER = findBrowser() ?? '';
export const PEERS = resolve(import.meta.dirname, '../../peers/node_modules');
export const [WIDTH, HEIGHT] = [1280, 800];

/** A control by its role and the start of its name. */
export type Control = [role: string, name: string];

/** A ref is what the tool set itself calls the control. */
export type Action = { open: string } | { click: string } | { fill: string; role: string; value: string };

/** What the model wrote, and what it was shown. */
export interface Exchange {
  sent: string;
  shown: string;
}

/** One tool set, driven as well as it can be. */
export interface Driver {
  name: string;
  /** Its actions wait for the page. */
  waits: boolean;
  /** What a model is told about the tools in every request. */
  definitions: string;
  /** Does the actions in as few calls as it can. With `observe`, the exchange includes a look at the page. */
  act(actions: Action[], observe?: boolean): Promise<Exchange>;
  /** Every control and all the text. */
  snapshot(): Promise<Exchange>;
  /** Its ways to look. `word` is one that may be searched for. */
  looks(word?: string): (() => Promise<Exchange>)[];
  waitFor(text: string): Promise<Exchange>;
  refIn(shown: string, control: Control): string | undefined;
  close(): Promise<void>;
}

export function joined(exchanges: Exchange[]): Exchange {
  return { sent: exchanges.map(({ sent }) => sent).join('\n'), shown: exchanges.map(({ shown }) => shown).join('\n') };
}

/** Calls that a model can send in one reply. */
export async function inOrder(calls: (() => Promise<Exchange>)[]): Promise<Exchange> {
  const exchanges: Exchange[] = [];
  for (const call of calls) exchanges.push(await call());
  return joined(exchanges);
}

/** A turn opens a page, or fills fields and then clicks. */
export function partsOf(actions: Action[]): {
  url?: string;
  fills: Extract<Action, { fill: string }>[];
  click?: string;
} {
  return {
    url: actions.find((action) => 'open' in action)?.open,
    fills: actions.filter((action) => 'fill' in action),
    click: actions.find((action) => 'click' in action)?.click,
  };
}

/** The first group of the last match, as the newest mention of a control counts. */
export function lastRef(shown: string, pattern: string): string | undefined {
  return [...shown.matchAll(new RegExp(pattern, 'gi'))].at(-1)?.[1];
}

export function makeHome(): { home: string; removeHome(): void } {
  const home = mkdtempSync(join(tmpdir(), 'errand-bench-'));
  return { home, removeHome: () => rmSync(home, { recursive: true, force: true, maxRetries: 10 }) };
}

export async function connect(
  args: (home: string) => string[],
  env: Record<string, string> = {},
): Promise<
  Pick<Driver, 'definitions' | 'close'> & { home: string; call(tool: string, input?: object): Promise<Exchange> }
> {
  const { home, removeHome } = makeHome();
  const client = new Client({ name: 'bench', version: '1' });
  const options = { cwd: home, env: { ...envAt(home), ...env }, stderr: 'ignore' } as const;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: args(home), ...options }));
  const { tools } = await client.listTools();
  const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema }));
  return {
    home,
    definitions: (client.getInstructions() ?? '') + JSON.stringify(listed),
    async call(tool, input = {}) {
      const { isError, content } = await client.callTool({ name: tool, arguments: { ...input } });
      const shown = content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
      if (isError) throw new Error(`${tool}: ${shown}`);
      return { sent: tool + JSON.stringify(input), shown };
    },
    close: () => client.close().then(removeHome),
  };
}
