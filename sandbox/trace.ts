// Puts the findings of the DevTools trace engine into words.
import { type Insights, TraceModel, type Types } from '@paulirish/trace_engine';
import type { TracedFrame, TraceReport } from '../shared/trace-report.ts';
import { type TraceEvent, withBrowserEvents } from './trace-frames.ts';

type Models = Insights.Types.InsightModels;

const MOST_LISTED = 10;
const NO_LOAD = 'not measured, as the trace holds no page load that painted. Trace with reload.';

const ms = (microseconds: number): string => `${Math.round(microseconds / 1000)} ms`;

function largestPaint({ LCPBreakdown: lcp }: Models): string[] {
  if (lcp?.lcpMs === undefined) return [`LCP ${NO_LOAD}`];
  const { ttfb, loadDelay, loadDuration, renderDelay } = lcp.subparts ?? {};
  const parts = {
    'Time to first byte': ttfb,
    'Resource load delay': loadDelay,
    'Resource load duration': loadDuration,
    'Element render delay': renderDelay,
  };
  const { nodeName = 'unknown', type } = lcp.lcpEvent?.args.data ?? {};
  return [
    `LCP ${ms(lcp.lcpMs * 1000)}`,
    `Element: ${nodeName} (${lcp.lcpRequest?.args.data.url ?? type})`,
    ...Object.entries(parts).flatMap(([name, part]) => (part ? `${name}: ${ms(part.range)}` : [])),
  ];
}

function layoutShifts({ CLSCulprits: cls }: Models, start: number): string[] {
  const shifts = (cls?.worstCluster?.events ?? []).slice(0, MOST_LISTED).map((shift) => {
    const { unsizedImages = [], webFonts = [], iframes = [] } = cls?.shifts.get(shift) ?? {};
    const causes = [
      ...unsizedImages.map(({ paintImageEvent }) => `an image with no size (${paintImageEvent.args.data.url})`),
      ...webFonts.map(({ args }) => `a web font (${args.data.url})`),
      ...iframes.map(({ url }) => `an added frame (${url})`),
    ];
    const { weighted_score_delta: score = 0, impacted_nodes: nodes = [] } = shift.args.data ?? {};
    const moved = nodes.map(
      (node) =>
        `${node.debug_name ?? 'an element'} by ${Math.round((node.new_rect[1] ?? 0) - (node.old_rect[1] ?? 0))} px`,
    );
    return `${score.toFixed(3)} at ${ms(shift.ts - start)}: moved ${moved.join(', ')}${causes.length > 0 ? `; likely cause: ${causes.join(', ')}` : ''}`;
  });
  return [`CLS ${(cls?.worstCluster?.clusterCumulativeScore ?? 0).toFixed(3)}`, ...shifts];
}

function interaction({ INPBreakdown: inp }: Models): string[] {
  const event = inp?.highPercentileInteractionEvent ?? inp?.longestInteractionEvent;
  if (!event) return ['INP not measured, as the trace holds no interaction. Click or type while tracing.'];
  return [
    `INP ${ms(event.dur)} (${event.type})`,
    `Input delay: ${ms(event.inputDelay)}`,
    `Processing: ${ms(event.mainThreadHandling)}`,
    `Presentation delay: ${ms(event.presentationDelay)}`,
  ];
}

function renderBlocking({ RenderBlocking: insight }: Models, hasLoad: boolean): string[] {
  if (!hasLoad || !insight) return [`Render-blocking requests ${NO_LOAD}`];
  const requests = insight.renderBlockingRequests.toSorted((a, b) => b.dur - a.dur);
  return [
    `${requests.length} render-blocking requests`,
    ...requests.slice(0, MOST_LISTED).map(({ args, dur }) => `${args.data.url}: ${ms(dur)}`),
  ];
}

function documentLatency({ DocumentLatency: insight }: Models): string[] {
  if (!insight?.data) return [`Server response ${NO_LOAD}`];
  const { serverResponseTime, redirectDuration, uncompressedResponseBytes } = insight.data;
  return [
    `Server response ${ms(serverResponseTime * 1000)}`,
    `Redirects: ${ms(redirectDuration * 1000)}`,
    `Compression would save ${uncompressedResponseBytes} bytes`,
  ];
}

function longTasks({ data }: TraceModel.ParsedTrace, { bounds, frameId }: Insights.Types.InsightSet): string[] {
  const processes = data.Meta.rendererProcessesByFrame.get(frameId);
  const tasks = (data.Warnings.perWarning.get('LONG_TASK') ?? [])
    .filter(({ pid, ts }) => processes?.has(pid) && ts >= bounds.min && ts <= bounds.max)
    .sort((a, b) => (b.dur ?? 0) - (a.dur ?? 0));
  const lines = tasks.slice(0, MOST_LISTED).map((task) => {
    const inside = (event: Types.Events.Event): Types.Events.Event[] =>
      (data.Renderer.entryToNode.get(event)?.children ?? []).flatMap(({ entry }) => [entry, ...inside(entry)]);
    const events = inside(task).sort((a, b) => (b.dur ?? 0) - (a.dur ?? 0));
    const work = events.find(({ name }) => ['FunctionCall', 'EvaluateScript'].includes(name)) ?? events[0];
    const { functionName, url, lineNumber } = Object(Object(work?.args).data);
    const source = [work?.name, functionName, url && `${url}:${lineNumber}`].filter(Boolean).join(' ');
    return `${ms(task.dur ?? 0)} at ${ms(task.ts - bounds.min)}: ${source}`;
  });
  return [`${tasks.length} long tasks (over 50 ms)`, ...lines];
}

export async function analyzeTrace(events: unknown[], frame: TracedFrame): Promise<TraceReport[]> {
  const model = TraceModel.Model.createWithAllHandlers();
  await model.parse(withBrowserEvents(events as TraceEvent[], frame) as Types.Events.Event[]);
  const trace = model.parsedTrace();
  if (!trace?.insights) return [];
  return [...trace.insights.values()].map((set) => ({
    url: set.url.href,
    insights: {
      LCPBreakdown: largestPaint(set.model),
      CLSCulprits: layoutShifts(set.model, set.bounds.min),
      INPBreakdown: interaction(set.model),
      RenderBlocking: renderBlocking(set.model, set.navigation !== undefined),
      LongTasks: longTasks(trace, set),
      DocumentLatency: documentLatency(set.model),
    },
  }));
}
