// The worker's heap early and late in a long batch.
import { chromium } from 'playwright';
import { startSite } from '../e2e/support/site.ts';
import { DEBUGGING_PORT, endpointIn } from './debugging-port.ts';
import { watchHeap } from './heap.ts';
import { FORM, replayRows } from './ten-fields.ts';

const MOST_GROWTH = 0.2;
/** These keep the batch running while the heap is measured for the last time. */
const SPARE_ROWS = 100;
const rows = Number(process.argv[2] ?? 10_000);

async function heapIn(home: string): Promise<number> {
  const browser = await chromium.connectOverCDP(endpointIn(home));
  const size = await (await watchHeap(browser.contexts()[0]))();
  await browser.close();
  return size;
}

const site = await startSite();
site.serve('Thanks', '/done');
const sizes: number[] = [];
for await (const { row, home } of replayRows(site.serve(FORM), rows + SPARE_ROWS, [
  '--parallel',
  '2',
  DEBUGGING_PORT,
])) {
  if (row > rows || row % Math.ceil(rows / 10) !== 0) continue;
  sizes.push(await heapIn(home));
  console.log(`The worker's heap at row ${row}: ${sizes.at(-1).toFixed(2)} MB`);
}
const growth = sizes.at(-1) / sizes[0] - 1;
console.log(
  `It grew by ${(growth * 100).toFixed(1)}%. The server got ${site.posts().length} of ${rows + SPARE_ROWS} rows.`,
);
if (!(growth < MOST_GROWTH)) process.exitCode = 1;
site.close();
