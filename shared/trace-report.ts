export const INSIGHTS = [
  'LCPBreakdown',
  'CLSCulprits',
  'INPBreakdown',
  'RenderBlocking',
  'LongTasks',
  'DocumentLatency',
] as const;

/** The findings about one page that a trace covers. Each insight's first line is its summary. */
export interface TraceReport {
  url: string;
  insights: Record<(typeof INSIGHTS)[number], string[]>;
}

/** The tab's top frame as it was when the trace began. */
export interface TracedFrame {
  id: string;
  url: string;
}
