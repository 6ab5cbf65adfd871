import '../shared/jitless.ts';
import { messageOf } from '../shared/errors.ts';
import { OFFSCREEN_PORT, type OffscreenApi, type OffscreenHost } from '../shared/offscreen-api.ts';
import { connect, portChannel } from '../shared/rpc.ts';
import { supervise } from './supervise.ts';

/** Each life of the service worker connects anew. Its jobs end with it. */
chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== OFFSCREEN_PORT || port.sender?.tab) return;
  const jobs = new Map<string, AbortController>();
  const traces = new Map<string, unknown[][]>();
  const host: OffscreenHost = connect<OffscreenHost, OffscreenApi>(portChannel(port), {
    async runJob(jobId, job) {
      const stopper = new AbortController();
      jobs.set(jobId, stopper);
      try {
        return await supervise(
          job,
          (name, json) => host.hostCall(jobId, name, json).catch((error: unknown) => ({ error: messageOf(error) })),
          stopper.signal,
        );
      } finally {
        jobs.delete(jobId);
      }
    },
    readPdf: async (file) => (await import('./pdf.ts')).readPdf(file),
    addTraceEvents: (traceId, events) => void traces.set(traceId, [...(traces.get(traceId) ?? []), events]),
    async analyzeTrace(traceId, frame) {
      const events = traces.get(traceId)?.flat() ?? [];
      traces.delete(traceId);
      return (await import('./trace.ts')).analyzeTrace(events, frame);
    },
    stopJob: (jobId) => jobs.get(jobId)?.abort(),
  });
  port.onDisconnect.addListener(() => {
    for (const job of jobs.values()) job.abort();
  });
});
