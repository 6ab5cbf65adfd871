import type { HostReply, Job, JobResult } from './sandbox.ts';
import type { SentFile } from './sent-file.ts';
import type { TracedFrame, TraceReport } from './trace-report.ts';

export const OFFSCREEN_PORT = 'offscreen';

/** The work that needs a document, which the service worker does not have. */
export interface OffscreenApi {
  runJob(jobId: string, job: Job): Promise<JobResult>;
  stopJob(jobId: string): void;
  addTraceEvents(traceId: string, events: unknown[]): void;
  /** One report for each page that the trace covers. */
  analyzeTrace(traceId: string, frame: TracedFrame): Promise<TraceReport[]>;
  /** The text of each page. */
  readPdf(file: SentFile): Promise<string[]>;
}

/** What the offscreen document calls on the service worker. */
export interface OffscreenHost {
  hostCall(jobId: string, name: string, json: string): Promise<HostReply>;
}
