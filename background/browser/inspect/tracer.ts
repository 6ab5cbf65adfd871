import { messageOf } from '../../../shared/errors.ts';
import type { TracedFrame, TraceReport } from '../../../shared/trace-report.ts';
import { offscreen } from '../../sandbox/offscreen.ts';
import type { BrowserConnection } from '../connection.ts';

const CATEGORIES = [
  'blink.user_timing',
  'loading',
  'devtools.timeline',
  'disabled-by-default-devtools.timeline',
  'disabled-by-default-devtools.timeline.frame',
  'disabled-by-default-layout_shift.debug',
  'v8.execute',
  'navigation',
  'rail',
];
const BUFFER_KB = 100_000;
const FLUSH_MS = 60_000;

/** Records one trace of a tab at a time, and keeps the findings of the last. */
export class Tracer {
  /** Set while a trace is being recorded. */
  startedAt?: number;
  last?: { reports: TraceReport[]; startedAt: number; ms: number; isCut: boolean };
  #frame: TracedFrame = { id: '', url: '' };

  constructor(private readonly connection: BrowserConnection) {
    connection.on('Inspector.detached', () => {
      this.startedAt = undefined;
    });
  }

  async start(): Promise<void> {
    this.#frame = (await this.connection.send('Page.getFrameTree')).frameTree.frame;
    const traceConfig = { includedCategories: CATEGORIES, excludedCategories: ['*'], traceBufferSizeInKb: BUFFER_KB };
    await this.connection.send('Tracing.start', { traceConfig }).catch((error: unknown) => {
      throw new Error(
        `The trace did not start (${messageOf(error)}). The browser records one at a time: stop the other.`,
      );
    });
    this.startedAt = Date.now();
  }

  /** The events go on to the offscreen document as they come, so the worker never holds them all. */
  async stop(startedAt: number): Promise<void> {
    const { connection } = this;
    const [analyst, traceId, ms] = [await offscreen(), crypto.randomUUID(), Date.now() - startedAt];
    const { promise: flushed, resolve } = Promise.withResolvers<boolean>();
    const sending: unknown[] = [];
    const listeners = [
      connection.on('Tracing.dataCollected', ({ value }) => void sending.push(analyst.addTraceEvents(traceId, value))),
      connection.on('Tracing.tracingComplete', ({ dataLossOccurred }) => resolve(dataLossOccurred)),
    ];
    try {
      await connection.send('Tracing.end');
      this.startedAt = undefined;
      const isCut = await connection.guard(() => flushed, FLUSH_MS);
      await Promise.all(sending);
      this.last = { reports: await analyst.analyzeTrace(traceId, this.#frame), startedAt, ms, isCut };
    } finally {
      for (const stopListening of listeners) stopListening();
    }
  }
}
