import type { TracedFrame } from '../shared/trace-report.ts';

export interface TraceEvent {
  name: string;
  pid: number;
  ts: number;
  args?: { name?: string; frame?: string; data?: { frame?: string; documentLoaderURL?: string } };
}

/**
 * An extension's trace has no events of the browser process, and those are what tell the engine which frame is the
 * page and which process draws it. The same facts are in the page's own events.
 */
export function withBrowserEvents(events: TraceEvent[], { id, url }: TracedFrame): object[] {
  const own = events.filter(({ args }) => (args?.frame ?? args?.data?.frame) === id).sort((a, b) => a.ts - b.ts);
  const renderer = own[0] ?? events.find(({ args }) => args?.name === 'CrRendererMain');
  if (!renderer) return events;
  const start = events.reduce((earliest, { ts }) => (ts > 0 ? Math.min(earliest, ts) : earliest), Infinity);
  const frameOf = (processId: number, address: string): object => ({
    frame: id,
    url: address,
    name: '',
    processId,
    isOutermostMainFrame: true,
    isInPrimaryMainFrame: true,
  });
  const event = (name: string, ts: number, data: object): object => {
    return { name, ts, args: { data }, cat: 'disabled-by-default-devtools.timeline', ph: 'I', s: 't', pid: 0, tid: 0 };
  };
  const commits = own.flatMap(({ name, pid, ts, args }) => {
    const address = name === 'navigationStart' && args?.data?.documentLoaderURL;
    return address ? event('FrameCommittedInBrowser', ts, frameOf(pid, address)) : [];
  });
  const begun = event('TracingStartedInBrowser', start, { persistentIds: true, frames: [frameOf(renderer.pid, url)] });
  return [begun, ...commits, ...events].sort((a, b) => (a as TraceEvent).ts - (b as TraceEvent).ts);
}
