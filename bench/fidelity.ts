// How much of Chrome's own view of a page is in the whole-page snapshot. Takes a folder of saved pages.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import type { Page } from 'playwright';
import { connectToWorker, EXTENSION_URL, launch } from '../e2e/support/browser.ts';
import { startSite } from '../e2e/support/site.ts';
import { CLIENT_PORT } from '../shared/client-api.ts';
import { median, OFFLINE } from './measure.ts';

const TARGET = 0.99;
const ROLES = new Set(
  `button checkbox combobox DisclosureTriangle link listbox menuitem menuitemcheckbox menuitemradio option radio
  searchbox slider spinbutton switch tab textbox treeitem`.split(/\s+/),
);

const { positionals, values } = parseArgs({ allowPositionals: true, options: { misses: { type: 'boolean' } } });
const [folder] = positionals;
if (!folder) throw new Error('Usage: npm run bench:fidelity -- FOLDER [--misses]');

/** Spacing, icon glyphs and escapes are no part of a name or a word. */
const squeeze = (text: string): string => text.replace(/[\s\\\u00AD\u200B\uE000-\uF8FF]/g, '').replaceAll('［', '[');

async function namesInChrome(page: Page): Promise<string[]> {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  await session.detach();
  return nodes
    .filter(({ ignored, role }) => !ignored && ROLES.has(role?.value))
    .map(({ name }) => String(name?.value ?? ''));
}

/** Each control of the snapshot can stand for one of Chrome's, and only if it has the whole name and no more. */
function missingControls(names: string[], snapshot: string): string[] {
  const markers = snapshot.split(/\[\d+ /).slice(1);
  const options = markers.flatMap((marker) => marker.match(/ options: (.*?)\](?: |$)/m)?.[1]?.split('|') ?? []);
  const unused = [...markers, ...options.map((label) => `option ${label}]`)].map((marker) =>
    [marker, marker.replace(/^[a-z]+/, '')].map(squeeze),
  );
  return names
    .toSorted((a, b) => b.length - a.length)
    .filter((name) => {
      const wanted = squeeze(name);
      const isNamed = (marker: string): boolean =>
        marker.startsWith(wanted) && /^(?:[\]("=]|options:)/.test(marker.slice(wanted.length));
      const index = unused.findIndex((readings) => readings.some(isNamed));
      return index < 0 || !unused.splice(index, 1);
    });
}

/** Runs in the page: the text nodes that are drawn where a person can scroll to, and that no ancestor cuts off. */
function visibleTexts(): string[] {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  const texts: string[] = [];
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    range.selectNodeContents(node);
    const { width, height, right, bottom } = range.getBoundingClientRect();
    let isShown = width > 1 && height > 1 && right > 0 && bottom > 0;
    isShown &&= node.parentElement?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ?? false;
    for (let parent = node.parentElement; isShown && parent; parent = parent.parentElement) {
      const { overflow, display } = getComputedStyle(parent);
      isShown = overflow === 'visible' || display === 'inline' || (parent.offsetWidth > 1 && parent.offsetHeight > 1);
    }
    if (isShown) texts.push(node.data);
  }
  return texts;
}

const [browser, site] = await Promise.all([launch(), startSite()]);
const extensionPage = await browser.newPage();
await extensionPage.goto(`${EXTENSION_URL}/manifest.json`);
const api = await connectToWorker(extensionPage, CLIENT_PORT);
const { runId } = await api.open({ title: 'Fidelity', sites: ['*'] });

async function call(tool: string, args: object): Promise<{ text: string; ms: number }> {
  const step = await api.call({ runId, callId: crypto.randomUUID(), tool, args });
  if (step.status !== 'done') throw new Error(step.text);
  return step;
}

async function timeAgain(tool: string, args: object): Promise<number> {
  const samples: number[] = [];
  while (samples.length < 5) samples.push((await call(tool, args)).ms);
  return median(samples);
}

const percent = (missing: number, all: number): string => `${(100 - (100 * missing) / (all || 1)).toFixed(2)}%`;
const lengthOf = (texts: string[]): number => texts.join('').length;
const sums = { controls: 0, lostControls: 0, text: 0, lostText: 0 };

console.log('| Page | Controls | Kept | Text kept | Tokens | First, ms | Again, ms | Default tokens | Default, ms |');
console.log('|---|--:|--:|--:|--:|--:|--:|--:|--:|');
for (const file of readdirSync(folder).filter((name) => name.endsWith('.html'))) {
  const html = readFileSync(join(folder, file));
  const url = site.serve((_, response) => response.setHeader('content-security-policy', OFFLINE).end(html), `/${file}`);
  const view = await call('navigate_page', { url });
  const { text: snapshot, ms } = await call('take_snapshot', { scope: 'page' });
  const [againMs, viewMs] = [await timeAgain('take_snapshot', { scope: 'page' }), await timeAgain('take_snapshot', {})];
  const page = browser.pages().find((candidate) => candidate.url() === url) as Page;
  const names = await namesInChrome(page);
  const texts = (await page.evaluate(visibleTexts)).map(squeeze).filter(Boolean);
  const squeezed = squeeze(snapshot);
  const [lostControls, lostTexts] = [
    missingControls(names, snapshot),
    texts.filter((text) => !squeezed.includes(text)),
  ];
  const kept = [percent(lostControls.length, names.length), percent(lengthOf(lostTexts), lengthOf(texts))];
  console.log(
    `| ${[file, names.length, ...kept, encode(snapshot).length, ms, againMs, encode(view.text).length, viewMs].join(' | ')} |`,
  );
  if (values.misses) console.log({ lostControls, lostTexts });
  sums.controls += names.length;
  sums.lostControls += lostControls.length;
  sums.text += lengthOf(texts);
  sums.lostText += lengthOf(lostTexts);
}
console.log(
  `| All | ${sums.controls} | ${percent(sums.lostControls, sums.controls)} | ${percent(sums.lostText, sums.text)} | | | | | |`,
);
if (Math.max(sums.lostControls / sums.controls, sums.lostText / sums.text) > 1 - TARGET) process.exitCode = 1;
site.close();
await browser.close();
