// What a step costs through `errand mcp`, in a background tab, with permissions and the journal on.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { LOOPBACK_ONLY } from '../e2e/support/browser.ts';
import { startSite } from '../e2e/support/site.ts';
import { medianTime, OFFLINE, report } from './measure.ts';

const [folder] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), 'errand-bench-'));
const site = await startSite();
const client = new Client({ name: 'bench', version: '1' });
const args = ['dist-cli/errand.js', 'mcp', '--headless', '--allow', '*', '--yes', `--browser-arg=${LOOPBACK_ONLY}`];
await client.connect(
  new StdioClientTransport({ command: process.execPath, args, env: { HOME: home }, stderr: 'ignore' }),
);

async function call(name: string, input: Record<string, unknown> = {}): Promise<string> {
  const { isError, content } = await client.callTool({ name, arguments: input });
  const text = content[0]?.type === 'text' ? content[0].text : '';
  if (isError) throw new Error(text);
  return text;
}

/** Opens a page, and returns the uids of its controls. */
async function open(html: string): Promise<string[]> {
  return [...(await call('navigate_page', { url: site.serve(html) })).matchAll(/\[(\d+) /g)].map(([, uid = '']) => uid);
}

async function timeClick(script: string, times: number): Promise<number> {
  const [uid] = await open(`<button onclick="${script}">Go</button><p id=out>0</p>`);
  return medianTime(times, async () => {
    if (!/changed:\n\d/.test(await call('click', { uid }))) throw new Error('The result was missed.');
  });
}

const rows: Parameters<typeof report>[0] = [
  ['Click on a tiny page', await timeClick('out.textContent++', 41), 25],
  ['Result comes by a timer after 300 ms', await timeClick('setTimeout(() => out.textContent++, 300)', 7), 340],
];
const uids = await open(`${'<input aria-label=Field>'.repeat(10)}<button>Go</button>`);
const elements = uids.slice(0, 10).map((uid) => ({ uid, value: 'Ada Lovelace' }));
rows.push(['Ten fields and submit', await medianTime(11, () => call('fill_form', { elements, submit: uids[10] }))]);

for (const file of folder ? readdirSync(folder).filter((name) => name.endsWith('.html')) : []) {
  const html = readFileSync(join(String(folder), file));
  await call('navigate_page', {
    url: site.serve((_, response) => response.setHeader('content-security-policy', OFFLINE).end(html)),
  });
  rows.push([`${file}, whole page`, await medianTime(7, () => call('take_snapshot', { scope: 'page' }))]);
  rows.push([`${file}, default`, await medianTime(7, () => call('take_snapshot'))]);
}
await client.close();
site.close();
rmSync(home, { recursive: true, force: true, maxRetries: 10 });
report(rows);
