// The worker's heap early and late in a long batch.
import { launch } from '../e2e/support/browser.ts';
import { extensionPageIn } from '../e2e/support/panel.ts';
import { startSite } from '../e2e/support/site.ts';
import { watchHeap } from './heap.ts';
import { runnerIn } from './in-panel.ts';
import { FORM, replayOn, tableOf } from './ten-fields.ts';

const MOST_GROWTH = 0.2;
const rows = Number(process.argv[2] ?? 10_000);

const [chrome, site] = await Promise.all([launch(), startSite()]);
const page = await extensionPageIn(chrome);
const [run, heap] = [await runnerIn(page), await watchHeap(chrome)];
site.serve('Thanks', '/done');
// The last rows keep the batch running while the heap is measured.
const batch = run(replayOn(site.serve(FORM)), { table: tableOf(rows + 20), parallel: 2 });
const sizes: number[] = [];
for (let tenths = 1; tenths <= 10; tenths++) {
  const row = (rows * tenths) / 10;
  await Promise.race([
    batch,
    page.waitForFunction((due) => globalThis.rowsDone >= due, row, { timeout: 0, polling: 100 }),
  ]);
  sizes.push(await heap());
  console.log(`The worker's heap at row ${row}: ${sizes.at(-1).toFixed(2)} MB`);
}
await batch;
const growth = sizes.at(-1) / sizes[0] - 1;
console.log(`It grew by ${(growth * 100).toFixed(1)}%. The server got ${site.posts().length} of ${rows + 20} rows.`);
if (growth >= MOST_GROWTH) process.exitCode = 1;
site.close();
await chrome.close();
