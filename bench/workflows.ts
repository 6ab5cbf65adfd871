// What the engine, the sandbox and replay cost, with permissions and the journal on.
import { chromium } from 'playwright';
import { findBrowser } from '../cli/browser/find-browser.ts';
import { LOOPBACK_ONLY, launch } from '../e2e/support/browser.ts';
import { extensionPageIn } from '../e2e/support/panel.ts';
import { startSite } from '../e2e/support/site.ts';
import { chain, node, tool } from '../e2e/support/workflows.ts';
import { runnerIn } from './in-panel.ts';
import { median, report } from './measure.ts';
import { FIELDS, FORM, replayRows } from './ten-fields.ts';

const SEND_BY_FETCH = `fetch(this.action, { method: 'POST', body: new FormData(this) }).then((reply) => reply.text()).then((text) => this.after(text)); return false`;
const ROUNDS = 5;

const [chrome, site] = await Promise.all([launch(), startSite()]);
const run = await runnerIn(await extensionPageIn(chrome));

const repeat = (times: number, step: object): object =>
  chain([node('each', 'LOOP_START', { while: `index < ${times}` }), step, node('next', 'LOOP_END')]);
const perStep = (marks: { at: number }[], from: number, count: number): number =>
  (marks[from + count].at - marks[from].at) / count;

const sandbox = (await run(repeat(200, node('code', 'CODE', { code: 'const run = () => 1' }))))
  .filter(({ id }) => id === 'code')
  .map(({ ms }) => ms);
const steps = await run(repeat(5300, tool('sum', 'calculate', { expression: '{{index}} + 1' })));

await chrome.close();

const url = site.serve(FORM);
site.serve('Thanks', '/done');

/** The first rows are a warm-up. */
async function timeRows(count: number, parallel: number): Promise<number> {
  const marks: { at: number }[] = [];
  for await (const _ of replayRows(url, count, ['--parallel', String(parallel)])) marks.push({ at: performance.now() });
  const warmUp = Math.ceil(count / parallel / 4) * parallel;
  return perStep(marks, warmUp - 1, count - warmUp);
}

async function timePlaywright(count: number): Promise<number> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: [LOOPBACK_ONLY] });
  const tab = await browser.newPage();
  const times: number[] = [];
  for (let row = 0; row < count; row++) {
    const startedAt = performance.now();
    await tab.goto(site.url());
    for (const name of FIELDS) await tab.getByRole('textbox', { name }).fill(`Value ${row}`);
    await tab.getByRole('button', { name: 'Send' }).click();
    await tab.getByText('Thanks').waitFor();
    times.push(performance.now() - startedAt);
  }
  await browser.close();
  return times.slice(count / 4).reduce((sum, ms) => sum + ms) / (count * 0.75);
}

/** They take turns, so that a slow minute of the machine's falls on both. */
async function sideBySide(): Promise<[ours: number, theirs: number]> {
  const rounds: number[][] = [];
  while (rounds.length < ROUNDS) rounds.push([await timeRows(60, 1), await timePlaywright(60)]);
  console.log(
    `Replay and the script, ms a row: ${rounds.map((pair) => pair.map(Math.round).join(' and ')).join('; ')}`,
  );
  return [median(rounds.map(([ours]) => ours)), median(rounds.map(([, theirs]) => theirs))];
}

const [ours, theirs] = await sideBySide();
site.serve(FORM.replace('<form', `<form onsubmit="${SEND_BY_FETCH}"`));
const [oursInPage, theirsInPage] = await sideBySide();
const slowly = (html: string) => (_: unknown, response: { end(body: string): void }) =>
  setTimeout(() => response.end(html), 300);
site.serve(slowly(FORM));
site.serve(slowly('Thanks'), '/done');
const [oneTab, fourTabs] = [await timeRows(12, 1), await timeRows(48, 4)];

const early = perStep(steps, 100, 500);
report([
  ['Engine: a step, from step 100', early, 2],
  ['Engine: a step, from step 10,000', perStep(steps, 10_000, 500), Number((early * 1.1).toFixed(2))],
  ['Sandbox: the first call', sandbox[0], 200],
  ['Sandbox: a warm call', median(sandbox), 5],
  ['Ten fields: a row in a Playwright script', theirs],
  ['Ten fields: a row in replay', ours, Math.round(theirs / 2)],
  ['The form sent by fetch: a row in a Playwright script', theirsInPage],
  ['The form sent by fetch: a row in replay', oursInPage, Math.round(theirsInPage / 2)],
  ['A site that takes 300 ms: a row with one tab', oneTab],
  ['A site that takes 300 ms: a row with four tabs', fourTabs, Math.round(oneTab / 3)],
]);

site.close();
