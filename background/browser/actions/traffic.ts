import { z } from 'zod';
import { messageOf, NotFoundError } from '../../../shared/errors.ts';
import { siteOf } from '../../../shared/sites.ts';
import { Secrets } from '../../tools/secrets.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { MOST_MESSAGES } from '../inspect/console-log.ts';
import { describeHeaders, maskCredentials } from '../inspect/credentials.ts';
import type { Exchange } from '../inspect/network-log.ts';
import { clock, mayShow, newest, prepareToInspect } from '../inspect/prepare.ts';
import type { Page } from '../page.ts';
import { partOf, textDocument } from '../reading/document.ts';
import { defuse } from '../uids.ts';
import { part } from './look.ts';

const filter = z.string().optional().describe('Only lines that hold this text');
const holding =
  (text = '') =>
  (line: string): boolean =>
    line.toLowerCase().includes(text.toLowerCase());

const getLogs = defineBrowserTool({
  name: 'get_logs',
  description: "Read the page's console: logs, uncaught errors and the browser's warnings.",
  schema: z.strictObject({ filter }),
  effect: 'read',
  onDemand: true,
  async handler({ filter }, page) {
    await prepareToInspect(page);
    const { messages: all, withheld } = await page.tab.console.read();
    const shown = all.filter(({ address }) => mayShow(page, address));
    const lines = await Promise.all(
      shown.map(async (message) => {
        const text = `${await page.tab.console.textOf(message)}${message.source ? ` (${message.source})` : ''}`;
        return `${clock(message.at)} ${message.level}: ${defuse(maskCredentials(text))}`;
      }),
    );
    const matching = lines.filter(holding(filter));
    const text = [
      `${matching.length} messages. Capture began when this page loaded${all.length + withheld >= MOST_MESSAGES ? `, and keeps the last ${MOST_MESSAGES}` : ''}.`,
      ...newest(matching, page.context.run.budget.pageTokens),
      withheld > 0 && `(${withheld} more were written during a handover, and are the user's own.)`,
      all.length > shown.length && `(${all.length - shown.length} more are not known to be from a granted site.)`,
    ];
    return { text: text.filter(Boolean).join('\n'), data: matching };
  },
});

function isGranted(page: Page, { request, sent }: Exchange): boolean {
  return mayShow(page, request.url) && (!siteOf(sent.documentURL) || mayShow(page, sent.documentURL));
}

function lineOf({ id, request, sent, response, error, ms }: Exchange, longestUrl = 300): string {
  const outcome = [response?.status, error && `failed (${error})`].filter(Boolean).join(' ') || 'pending';
  const time = ms === undefined ? '' : `, ${Math.round(ms)} ms`;
  return `#${id} ${request.method} ${maskCredentials(request.url).slice(0, longestUrl)} ${outcome} (${sent.type?.toLowerCase()}${time})`;
}

function captureOf({ tab }: Page): string {
  return tab.network.hasSeenLoad
    ? 'Capture began when this page started to load.'
    : `Capture began at ${clock(tab.connection.attachedAt)}, after this page had loaded. Reload it to see earlier requests.`;
}

const listNetworkRequests = defineBrowserTool({
  name: 'list_network_requests',
  description: "List the page's network requests, with their status.",
  schema: z.strictObject({ filter }),
  effect: 'read',
  onDemand: true,
  async handler({ filter }, page) {
    await prepareToInspect(page);
    const { exchanges, dropped } = page.tab.network;
    const granted = exchanges.filter((exchange) => isGranted(page, exchange));
    const listed = granted.filter((exchange) => holding(filter)(lineOf(exchange)));
    const addresses = exchanges.map(({ request, sent }) =>
      mayShow(page, sent.documentURL) ? request.url : sent.documentURL,
    );
    const others = [...new Set(addresses.filter((address) => !mayShow(page, address)).map(siteOf))].slice(0, 10);
    const text = [
      `${listed.length} requests. ${captureOf(page)}${dropped > 0 ? ` The first ${dropped} are no longer kept.` : ''}`,
      ...newest(
        listed.map((exchange) => lineOf(exchange)),
        page.context.run.budget.pageTokens,
      ),
      granted.length < exchanges.length &&
        `(${exchanges.length - granted.length} more involve sites that are not granted: ${others.join(', ')}.)`,
    ];
    const data = listed.map(({ id, request, response }) => ({
      id,
      method: request.method,
      url: maskCredentials(request.url),
      status: response?.status,
    }));
    return { text: text.filter(Boolean).join('\n'), data };
  },
});

async function bodiesOf(
  { tab: { connection } }: Page,
  exchange: Exchange,
): Promise<{ sent?: string; received: string }> {
  const {
    sent: { requestId },
    request,
    response,
    isRedirect,
    sessionId,
    ms,
    error,
  } = exchange;
  const lost = (cause: unknown): string => `(the browser no longer has it: ${messageOf(cause)})`;
  const sent = request.hasPostData
    ? await connection
        .send('Network.getRequestPostData', { requestId }, { sessionId })
        .then(({ postData }) => postData, lost)
    : undefined;
  if (isRedirect || error || ms === undefined)
    return { sent, received: isRedirect || error ? '(none)' : '(still arriving, or not read by the page)' };
  const received = await connection
    .send('Network.getResponseBody', { requestId }, { sessionId })
    .then(
      ({ body, base64Encoded }) =>
        base64Encoded ? `(${response?.mimeType}, ${atob(body).length} bytes, not text)` : body,
      lost,
    );
  return { sent, received };
}

const getNetworkRequest = defineBrowserTool({
  name: 'get_network_request',
  description: 'Show one network request with its headers and bodies.',
  schema: z.strictObject({ id: z.union([z.string(), z.number()]), part }),
  effect: 'read',
  onDemand: true,
  async handler({ id, part = 1 }, page) {
    await prepareToInspect(page);
    const exchange = page.tab.network.exchanges.find((one) => String(one.id) === String(id).replace('#', ''));
    if (!exchange || !isGranted(page, exchange))
      throw new NotFoundError(
        `This page has no request ${id} on a granted site. Use an id from list_network_requests.`,
      );
    const { sent, received } = await bodiesOf(page, exchange);
    const lines = [
      'Request headers (cookies and credentials removed):',
      ...describeHeaders(exchange.request.headers),
      ...(sent === undefined ? [] : ['Request body:', maskCredentials(sent)]),
      'Response headers:',
      ...describeHeaders(exchange.response?.headers),
      'Response body:',
      maskCredentials(received),
    ];
    // A secret must not be cut in two by the end of a part.
    const whole = (await Secrets.of(page.context.run)).redact(lines.join('\n'));
    const document = textDocument(`${lineOf(exchange, 2000)}\n${captureOf(page)}`, whole);
    return { text: partOf(document, part, page.context.run.budget.pageTokens).text };
  },
});

export const trafficTools = [getLogs, listNetworkRequests, getNetworkRequest];
