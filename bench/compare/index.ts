// Errand through `errand mcp`, with permissions and the journal on, beside its peers in one run.
import { parseArgs } from 'node:util';
import { startSite } from '../../e2e/support/site.ts';
import { describeMachine } from '../measure.ts';
import { startAgentBrowser } from './drivers/agent-browser.ts';
import { startDevtools } from './drivers/devtools.ts';
import type { Driver } from './drivers/driver.ts';
import { startErrand } from './drivers/errand.ts';
import { startPlaywright } from './drivers/playwright.ts';
import { servePages } from './saved-pages.ts';
import { scaling, snapshots } from './snapshots.ts';
import { lateResults, steps, surroundings } from './steps.ts';
import { printHeading, printRow } from './table.ts';
import { startTasks } from './task-list.ts';
import { tasks } from './tasks.ts';

const PEERS = [
  () => startPlaywright({ waits: true }),
  () => startPlaywright({ waits: false }),
  startDevtools,
  startAgentBrowser,
];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true }, alone: { type: 'boolean' } },
});
const [folder] = positionals;
if (!folder) throw new Error('Give a folder of saved pages: npm run bench -- FOLDER [--only PART] [--alone]');

const site = await startSite();
const pages = servePages(site, folder);
if (pages.length === 0) throw new Error(`${folder} has no .html file.`);
const taskSet = await startTasks(site, pages);
const drivers: Driver[] = [];
const parts = {
  snapshots: () => snapshots(drivers, pages),
  steps: () => steps(drivers, site, pages),
  late: () => lateResults(drivers, site),
  tasks: () => tasks(drivers, taskSet.list),
  scaling: () => scaling(drivers, site),
  // Last, because it leaves Errand's tab in front.
  surroundings: () => surroundings(drivers, site),
};
try {
  for (const start of [startErrand, ...(flags.alone ? [] : PEERS)]) drivers.push(await start());
  console.log(`${describeMachine()}\n`);
  printHeading(drivers);
  for (const name of flags.only ?? Object.keys(parts)) {
    for await (const row of parts[name]()) printRow(row);
    // A page that is left open would take processor time from the next part.
    for (const driver of drivers) await driver.act([{ open: site.serve('Idle', '/idle') }]);
  }
} finally {
  await Promise.all(drivers.map((driver) => driver.close()));
  taskSet.close();
  site.close();
}
