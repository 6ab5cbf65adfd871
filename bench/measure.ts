import { cpus } from 'node:os';

/** The policy under which a saved page loads nothing from outside. */
export const OFFLINE = "default-src 'self' data:; style-src 'self' data: 'unsafe-inline'";

export function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}

/** The median time of some work that is done again and again, in milliseconds. */
export async function medianTime(times: number, work: () => Promise<unknown>): Promise<number> {
  const samples: number[] = [];
  while (samples.length < times) {
    const startedAt = performance.now();
    await work();
    samples.push(performance.now() - startedAt);
  }
  return median(samples);
}

export function describeMachine(): string {
  return `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`;
}

/** Prints milliseconds as a Markdown table. A measure that misses its target fails the command. */
export function report(rows: [measure: string, ms: number, target?: number][]): void {
  console.log(`${describeMachine()}\n`);
  console.log('| Measure | Median, ms | Target, ms |\n|---|--:|--:|');
  for (const [measure, ms, target] of rows) {
    const isMissed = target !== undefined && !(ms <= target);
    console.log(`| ${measure} | ${ms.toFixed(ms < 20 ? 2 : 0)} | ${target ?? ''}${isMissed ? ' (missed)' : ''} |`);
    if (isMissed) process.exitCode = 1;
  }
}
