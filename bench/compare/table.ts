import type { Driver } from './drivers/driver.ts';

/** A result that lacked what it should have shown. */
export const MISSED = Number.NaN;

export interface Row {
  measure: string;
  /** One for each driver, Errand's first. Left out where a peer has no such thing. */
  values: (number | undefined)[];
  /** The most that Errand's value may be. */
  target?: number;
}

/** One driver at a time, so that none slows another. */
export async function each<Result>(drivers: Driver[], measure: (driver: Driver) => Promise<Result>): Promise<Result[]> {
  const values: Result[] = [];
  for (const driver of drivers) values.push(await measure(driver));
  return values;
}

export function bestPeer([, ...peers]: Row['values']): number {
  return Math.min(...peers.filter((value): value is number => Number.isFinite(value)));
}

function shown(value: number | undefined): string {
  if (value === undefined) return '';
  return Number.isNaN(value) ? 'not shown' : value.toLocaleString('en', { maximumFractionDigits: value < 20 ? 1 : 0 });
}

export function printHeading(drivers: Driver[]): void {
  console.log(`| Measure | Target | ${drivers.map(({ name }) => name).join(' | ')} |`);
  console.log(`|---|--:|${'--:|'.repeat(drivers.length)}`);
}

/** A missed target fails the command. */
export function printRow({ measure, values, target }: Row): void {
  const isMissed = target !== undefined && !(Number(values[0]) <= target);
  if (isMissed) process.exitCode = 1;
  console.log(`| ${measure} | ${shown(target)}${isMissed ? ' **missed**' : ''} | ${values.map(shown).join(' | ')} |`);
}
