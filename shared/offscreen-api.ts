import type { SentFile } from './files.ts';
import type { HostReply, Job, JobResult } from './sandbox.ts';

export const OFFSCREEN_PORT = 'offscreen';

/** The work that needs a document, which the service worker does not have. */
export interface OffscreenApi {
  runJob(jobId: string, job: Job): Promise<JobResult>;
  stopJob(jobId: string): void;
  /** The text of each page. */
  readPdf(file: SentFile): Promise<string[]>;
}

/** What the offscreen document calls on the service worker. */
export interface OffscreenHost {
  hostCall(jobId: string, name: string, json: string): Promise<HostReply>;
}
