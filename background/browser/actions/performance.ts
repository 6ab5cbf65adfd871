import { z } from 'zod';
import { NotFoundError, ValidationError } from '../../../shared/errors.ts';
import { siteOf } from '../../../shared/sites.ts';
import { INSIGHTS, type TraceReport } from '../../../shared/trace-report.ts';
import { ensureConnection } from '../attach.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { ignoring } from '../errors.ts';
import { maskCredentials } from '../inspect/credentials.ts';
import { clock, mayShow } from '../inspect/prepare.ts';
import type { Page } from '../page.ts';
import { defuse } from '../uids.ts';
import { retrace } from './navigate.ts';

const timeoutMs = 120_000;

/** Words the findings about the last granted page of the last trace. */
function findings(page: Page, pick: (insights: TraceReport['insights']) => string[]): string {
  const { last } = page.tab.tracer;
  if (!last)
    throw new NotFoundError('No trace has been recorded. Use performance_start_trace, then performance_stop_trace.');
  const report = last.reports.findLast(({ url }) => mayShow(page, url));
  if (!report) throw new NotFoundError('The trace holds nothing of a granted page. Trace again, with reload.');
  const cut = last.isCut ? ' The buffer filled, so its end is missing.' : '';
  const heading = `Trace of ${report.url} (capture began at ${clock(last.startedAt)} and took ${(last.ms / 1000).toFixed(1)} s).${cut}`;
  const text = [heading, ...pick(report.insights)]
    .join('\n')
    .replace(/https?:\/\/[^\s)]*[^\s):]/g, (url) =>
      mayShow(page, url) ? url.slice(0, 200) : `${siteOf(url)} (not granted)`,
    );
  return defuse(maskCredentials(text));
}

const startTrace = defineBrowserTool({
  name: 'performance_start_trace',
  description: 'Start a performance trace. reload: measure the page load too. Act on the page to measure INP.',
  schema: z.strictObject({ reload: z.boolean().optional() }),
  effect: 'idempotent',
  onDemand: true,
  timeoutMs,
  async handler({ reload }, page) {
    const { site } = await page.top({ ask: true });
    await ensureConnection(page);
    const { tracer, connection } = page.tab;
    if (tracer.startedAt) throw new ValidationError('A trace is already being recorded. Use performance_stop_trace.');
    await page.context.dispatch({ site, access: 'read', action: 'Record a performance trace' });
    await tracer.start();
    const started = `Capture began at ${clock(tracer.startedAt)}. performance_stop_trace gives the findings.`;
    if (!reload) return { text: started };
    try {
      const output = await retrace(page, 'reload');
      return { ...output, text: `${started}\n${output.text}` };
    } catch (error) {
      tracer.startedAt = undefined;
      await connection.send('Tracing.end').catch(ignoring(Error));
      throw error;
    }
  },
});

const stopTrace = defineBrowserTool({
  name: 'performance_stop_trace',
  description: 'Stop the performance trace, and get LCP, CLS, INP, render-blocking requests and long tasks.',
  schema: z.strictObject({}),
  effect: 'read',
  onDemand: true,
  timeoutMs,
  async handler(_, page) {
    const { tracer } = page.tab;
    if (!tracer.startedAt) throw new ValidationError('No trace is being recorded. Use performance_start_trace.');
    // A paint or an interaction enters the trace only once its frame is on screen.
    await page
      .top()
      .then((top) => top.call('nextPaint'))
      .catch(ignoring(Error));
    await tracer.stop(tracer.startedAt);
    const summary = findings(page, (insights) => INSIGHTS.map((name) => `${name}: ${insights[name][0]}`));
    return { text: `${summary}\nperformance_analyze_insight gives the details of each.` };
  },
});

const analyzeInsight = defineBrowserTool({
  name: 'performance_analyze_insight',
  description: `Explain one insight of the last performance trace: ${INSIGHTS.join(', ')}.`,
  schema: z.strictObject({ name: z.string().min(3) }),
  effect: 'read',
  onDemand: true,
  async handler({ name }, page) {
    const wanted = name.toLowerCase().replace(/[^a-z]/g, '');
    const known = INSIGHTS.find(
      (one) => wanted && (one.toLowerCase().startsWith(wanted) || wanted.startsWith(one.toLowerCase())),
    );
    if (!known) throw new ValidationError(`There is no insight "${name}". There are: ${INSIGHTS.join(', ')}.`);
    return { text: findings(page, (insights) => insights[known]) };
  },
});

export const PerformanceActions = [startTrace, stopTrace, analyzeInsight];
