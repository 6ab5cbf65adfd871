// What `errand mcp` costs: from a cold start to the first result, and for each call after it.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { linkOver } from '../cli/bridge/link.ts';
import { dial } from '../cli/bridge/sockets.ts';
import { findBrowser } from '../cli/browser/find-browser.ts';
import { PipedBrowser } from '../cli/browser/launch.ts';
import { socketOf } from '../cli/paths.ts';
import { LOOPBACK_ONLY } from '../e2e/support/browser.ts';
import { envAt } from '../e2e/support/cli.ts';
import { median, medianTime, report } from './measure.ts';

const STARTS = 7;
const CALLS = 1000;

const home = realpathSync(mkdtempSync(join(tmpdir(), 'errand-bench-')));

/** Until the first tab of a browser without the extension runs a script. */
async function timeBareStart(profile: string): Promise<number> {
  const startedAt = performance.now();
  const args = [LOOPBACK_ONLY, 'about:blank'];
  const browser = new PipedBrowser({ executable: String(findBrowser()), profile, headless: true, args });
  const targetId = await browser.firstPage();
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: true });
  await browser.send('Runtime.evaluate', { expression: '1' }, sessionId);
  const ms = performance.now() - startedAt;
  await browser.close();
  return ms;
}

async function listPages(client: Client): Promise<void> {
  const { isError, content } = await client.callTool({ name: 'list_pages', arguments: {} });
  if (isError) throw new Error(JSON.stringify(content));
}

async function startErrand(profile: string): Promise<Client> {
  const client = new Client({ name: 'bench', version: '1' });
  const args = ['dist-cli/errand.js', 'mcp', '--headless', '--profile', profile, `--browser-arg=${LOOPBACK_ONLY}`];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: envAt(home) }));
  await listPages(client);
  return client;
}

async function timeErrandStart(profile: string): Promise<number> {
  const startedAt = performance.now();
  const client = await startErrand(profile);
  const ms = performance.now() - startedAt;
  await client.close();
  return ms;
}

/** The two take turns, so that a busy moment slows both. */
async function timeStarts(profileOf: (round: number) => string): Promise<{ bare: number; errand: number }> {
  const samples = { bare: [] as number[], errand: [] as number[] };
  for (let round = 0; round < STARTS; round++) {
    samples.bare.push(await timeBareStart(`${profileOf(round)}-bare`));
    samples.errand.push(await timeErrandStart(profileOf(round)));
  }
  return { bare: median(samples.bare), errand: median(samples.errand) };
}

const profile = join(home, 'profile-0');
const fresh = await timeStarts((round) => join(home, `profile-${round}`));
const used = await timeStarts(() => profile);

const client = await startErrand(profile);
const socket = await dial(socketOf('host', profile));
if (!socket) throw new Error('The native host is not listening.');
const link = linkOver(socket, { onEvent() {}, onToolsChanged() {} }, false);
const stdio = await medianTime(CALLS, () => client.ping());
// Cancelling a call that does not exist goes to the worker and back, and does nothing there.
const relay = await medianTime(CALLS, () => link.api.cancel({ callId: 'none' }));
const whole = await medianTime(CALLS, () => listPages(client));
await link.close();
await client.close();
rmSync(home, { recursive: true, maxRetries: 5 });

report([
  ['Bare browser start, new profile', fresh.bare],
  ['First tool result, new profile', fresh.errand],
  ['Added to a cold start, new profile', fresh.errand - fresh.bare, 500],
  ['Bare browser start, used profile', used.bare],
  ['First tool result, used profile', used.errand],
  ['Added to a cold start, used profile', used.errand - used.bare, 500],
  ['MCP round trip over stdio', stdio],
  ['Round trip over the socket and native messaging', relay],
  ['Added to a call (the sum of those two)', stdio + relay, 2],
  ['A whole `list_pages` call, with its journal entry', whole],
]);
