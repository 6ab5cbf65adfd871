import { countTokens } from 'gpt-tokenizer';
import { median, medianTime } from '../measure.ts';
import type { Driver } from './drivers/driver.ts';
import type { SavedPage } from './saved-pages.ts';
import { bestPeer, each, type Row } from './table.ts';

const ROUNDS = 3;

async function measurePage(driver: Driver, { url }: SavedPage) {
  const [loads, firsts] = [[], []] as number[][];
  for (let round = 0; round < ROUNDS; round++) {
    loads.push(await medianTime(1, () => driver.act([{ open: url }])));
    firsts.push(await medianTime(1, driver.snapshot));
  }
  const repeated = await medianTime(ROUNDS, driver.snapshot);
  const tokens = countTokens((await driver.snapshot()).shown);
  return { both: median(loads) + median(firsts), first: median(firsts), repeated, tokens };
}

export async function* snapshots(drivers: Driver[], pages: SavedPage[]): AsyncGenerator<Row> {
  const byPage = [];
  for (const page of pages) byPage.push(await each(drivers, (driver) => measurePage(driver, page)));
  const row = (measure: string, key: string, share?: number): Row => {
    const values = drivers.map((_, index) => byPage.reduce((sum, page) => sum + page[index][key], 0));
    return { measure, values, target: share && bestPeer(values) * share };
  };
  yield row(`Whole-page snapshots of ${pages.length} pages after a load, ms`, 'first', 1 / 5);
  yield row('The same, repeated', 'repeated', 1 / 5);
  yield row('The loads and the first snapshots together', 'both');
  yield row('Their tokens', 'tokens', 0.45);

  const sizes = [];
  for (const { url } of pages) sizes.push(countTokens((await drivers[0].act([{ open: url }])).shown));
  yield { measure: 'The largest default observation, tokens', values: [Math.max(...sizes)], target: 2000 };
}

export async function* scaling([errand]: Driver[], site): AsyncGenerator<Row> {
  async function timeOf(elements: number): Promise<number> {
    const row = (index: number) => `<tr><td>Item ${index}<td><a href="/item/${index}">Open</a><td>${index * 7}`;
    const rows = Array.from({ length: elements / 5 }, (_, index) => row(index));
    await errand.act([{ open: site.serve(`<table>${rows.join('')}</table>`) }]);
    return medianTime(3, errand.snapshot);
  }
  const small = await timeOf(20_000);
  yield { measure: 'A snapshot of 20,000 elements, ms', values: [small] };
  yield { measure: 'A snapshot of 200,000 elements, ms', values: [await timeOf(200_000)], target: small * 12 };
}
