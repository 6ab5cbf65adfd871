import { APICallError } from '@ai-sdk/provider';
import { type FaultKind, messageOf } from '../../shared/errors.ts';
import type { Server } from './provider.ts';

export type Cause =
  /** Worth sending again as it is. */
  | 'unreachable'
  | 'cut'
  | 'server'
  | 'parser'
  | 'rate-limit'
  /** Worth sending again in another form. */
  | 'no-tools'
  | 'no-vision'
  | 'parameter'
  | 'signature'
  | 'overflow'
  | 'fatal';

const KINDS: Partial<Record<Cause, FaultKind>> = {
  unreachable: 'unreachable',
  cut: 'server',
  server: 'server',
  'rate-limit': 'rateLimit',
  overflow: 'overflow',
};

/** Its message gives the user the cause and the fix. */
export class ModelError extends Error {
  override name = 'ModelError';

  constructor(
    override readonly cause: Cause,
    message: string,
    readonly hints: { waitMs?: number; contextTokens?: number } = {},
    readonly kind = KINDS[cause],
  ) {
    super(message);
  }
}

interface Failure {
  status: number;
  body: string;
  origin: string;
  url: string;
}

interface Rule {
  cause: Cause;
  kind?: FaultKind;
  statuses?: number[];
  says?: RegExp;
  explain(failure: Failure): string;
}

/** The first rule that matches wins. Status 0 is an error that arrived inside the stream. */
const RULES: Rule[] = [
  {
    cause: 'fatal',
    says: /CORS requests are not allowed for this Organization/i,
    explain: () =>
      'Your Anthropic organisation does not allow requests from a browser; the key itself may be fine. Ask its admin to allow them, or use a key of another organisation.',
  },
  {
    cause: 'fatal',
    says: /anthropic-dangerous-direct-browser-access/,
    explain: ({ origin }) => `A proxy on the way to ${origin} dropped the header that allows browsers. Let it through.`,
  },
  {
    cause: 'fatal',
    statuses: [403],
    says: /^$/,
    explain: ({ origin }) =>
      `${origin} refuses requests from this extension. If it is Ollama, restart it with OLLAMA_ORIGINS=${location.origin}`,
  },
  { cause: 'fatal', kind: 'key', statuses: [401], explain: wrongKey },
  { cause: 'fatal', kind: 'key', says: /API[ _]key[ _](?:not valid|invalid)/i, explain: wrongKey },
  {
    cause: 'fatal',
    kind: 'credit',
    says: /insufficient[ _](?:quota|balance|credits)|credit balance is too low/i,
    explain: ({ origin }) => `Your account at ${origin} is out of credit. Add some, or choose another model.`,
  },
  { cause: 'rate-limit', statuses: [429], explain: rateLimited },
  { cause: 'rate-limit', statuses: [0, 200], says: /rate.?limit/i, explain: rateLimited },
  {
    cause: 'overflow',
    says: /context[ _](?:length|size|window)|prompt is too long|too many (?:input )?tokens|input token count|request_too_large/i,
    explain: () =>
      "The conversation does not fit the model's context. Give the model at least 8,000 tokens, or start a new conversation.",
  },
  {
    cause: 'signature',
    says: /signature|encrypted.content|reasoning_content|thinking.{0,40}block/i,
    explain: () => 'The model refused its own earlier reasoning. Start a new conversation.',
  },
  {
    cause: 'no-tools',
    says: /(?:not|n't) support.{0,20}(?:tool|function)|(?:tool|function).{0,40}(?:not (?:supported|enabled|allowed|permitted)|unsupported)|(?:unsupported|unknown|unrecognized).{0,40}tools|support tool use|--jinja|enable-auto-tool-choice/i,
    explain: () => 'This model has no native tool calls. Set tool calls to "auto" or "json".',
  },
  {
    cause: 'no-vision',
    says: /(?:not|n't) support.{0,30}(?:image|vision|multimodal)|image.{0,40}(?:not|only) supported|support image input|unknown variant .image_url|not a multimodal/i,
    explain: () => 'This model cannot see images. Turn vision off in the settings.',
  },
  {
    cause: 'parameter',
    statuses: [400, 422],
    says: /stream_options|include_usage|reasoning.summar|thinking.?config|include.?thoughts|thinking is|cache_control|prompt_cache_key/i,
    explain: ({ origin }) => `${origin} refused a parameter. Check the provider and base URL in the settings.`,
  },
  {
    cause: 'parser',
    says: /pars(?:e|ing).{0,30}(?:tool|input)|tool_use_failed|MALFORMED_FUNCTION_CALL/i,
    explain: () => 'The server could not read the model\'s tool call. Retry, or set tool calls to "json".',
  },
  {
    cause: 'fatal',
    kind: 'noSuchModel',
    statuses: [200, 400, 404],
    says: /model.{0,80}(?:not[ _]found|not exist)|not_found_error|not a valid model/i,
    explain: ({ origin }) => `${origin} has no such model. Choose one from its list in the settings.`,
  },
  {
    cause: 'fatal',
    kind: 'address',
    statuses: [200, 404, 405],
    explain: ({ url }) => `${url} is not a model API. Check the base URL in the settings.`,
  },
];

function wrongKey({ origin }: Failure): string {
  return `${origin} refused the API key. Enter a valid one in the settings.`;
}

function rateLimited({ origin }: Failure): string {
  return `${origin} is limiting your requests. Wait a while and retry; nothing is lost.`;
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

function waitMsOf(headers: Record<string, string>, body: string): number | undefined {
  if (Number(headers['retry-after-ms']) >= 0) return Number(headers['retry-after-ms']);
  const header = headers['retry-after'];
  const fromHeader = header ? Number(header) * 1000 || Date.parse(header) - Date.now() : Number.NaN;
  if (!Number.isNaN(fromHeader)) return Math.max(0, header === '0' ? 0 : fromHeader);
  const duration = /(?:(?:try again|retry) (?:in|after) |retryDelay"\s*:\s*")((?:[\d.]+ ?(?:ms|s|m|h))+)/i.exec(
    body,
  )?.[1];
  const parts = [...(duration?.toLowerCase().matchAll(/([\d.]+) ?(ms|s|m|h)/g) ?? [])];
  return duration
    ? parts.reduce((ms, [, count, unit = 's']) => ms + Number(count) * (UNIT_MS[unit] ?? 0), 0)
    : undefined;
}

function contextTokensOf(body: string): number | undefined {
  const limit =
    /(?:"n_ctx":\s*|maximum context length is |context (?:size|length) (?:of (?:only )?|\()|tokens > |allowed \()(\d+)/i;
  return Number(limit.exec(body)?.[1]) || undefined;
}

/** The server's own words, without the JSON around them. A web page has none worth quoting. */
function wordsOf(body: string): string {
  if (body.trimStart().startsWith('<')) return '';
  const quoted = /"(?:message|error|detail)"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(body)?.[1];
  return (quoted?.replace(/\\n|\\(.)/g, (_, escaped = ' ') => escaped) ?? body).replace(/\s+/g, ' ').slice(0, 300);
}

/** Turns whatever a request threw, or a stream reported, into a cause and a message. */
export function explain(error: unknown, { baseUrl, apiKey }: Server): ModelError {
  if (error instanceof ModelError) return error;
  const { origin } = new URL(baseUrl);
  const call = APICallError.isInstance(error) ? error : undefined;
  if (error instanceof TypeError || (error instanceof DOMException && error.name === 'TimeoutError')) {
    const message = `Could not reach ${baseUrl}. Check that the server is running, and that the base URL is right.`;
    return new ModelError('unreachable', message);
  }
  const said = call?.responseBody ?? (error instanceof Error ? messageOf(error) : JSON.stringify(error));
  const body = apiKey.length > 8 ? said.replaceAll(apiKey, '••••') : said;
  const failure = { status: call?.statusCode ?? 0, body, origin, url: call?.url ?? baseUrl };
  const { status } = failure;
  const isPage = body.trimStart().startsWith('<');
  const rule = RULES.find(
    ({ statuses, says }) => (statuses?.includes(status) ?? true) && (!says || (!isPage && says.test(body))),
  );
  const isPassing = status === 0 || status === 408 || status >= 500;
  const summary =
    rule?.explain(failure) ??
    (isPassing
      ? `${origin} had a fault of its own. Retry in a moment.`
      : `${origin} refused the request. Check the key, the model and the base URL in the settings.`);
  const detail = [status && `HTTP ${status}`, wordsOf(body)].filter(Boolean).join(': ');
  const hints = { waitMs: waitMsOf(call?.responseHeaders ?? {}, body), contextTokens: contextTokensOf(body) };
  return new ModelError(rule?.cause ?? (isPassing ? 'server' : 'fatal'), `${summary} (${detail})`, hints, rule?.kind);
}
