import { LRUCache } from 'lru-cache';
import { say } from '../../../shared/call-sentence.ts';
import { DeniedError, messageOf, UnknownOutcomeError } from '../../../shared/errors.ts';
import { parse } from '../../../shared/rpc.ts';
import { cellText } from '../../../shared/sheets/table.ts';
import { siteOf } from '../../../shared/sites.ts';
import { shortened } from '../../../shared/tokens.ts';
import { type RestTool, urlOf } from '../../../shared/tools-file.ts';
import { runCode } from '../../sandbox/run-code.ts';
import { concealCredentials, valuesOf } from '../endpoint.ts';
import { declaredBy } from '../json-schema.ts';
import { mapStrings } from '../map-strings.ts';
import { readBody } from '../read-body.ts';
import { outputOf } from '../results.ts';
import { PLACEHOLDER } from '../secrets.ts';
import type { CallContext, Tool, ToolOutput } from '../tool.ts';
import { CircuitBreaker } from './circuit-breaker.ts';
import {
  encodeBody,
  encodeComponent,
  freshnessMs,
  parseBody,
  RestRequest,
  type RestResponse,
  requestFor,
} from './messages.ts';

const MAX_BODY_BYTES = 16 * 2 ** 20;
const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];

/** When each site was last written to, by any tool. What was cached before that may be stale. */
const writtenAt = new Map<string, number>();

/** An interceptor defines `function run(value)`, or is a function by itself. */
export function interceptorCode(script: string): string {
  return /\b(?:function|const|let|var)\s+run\b/.test(script)
    ? script
    : `const run = (${script.replace(/;\s*$/, '')}\n);`;
}

/** One REST tool, with its cache and its circuit breaker. */
export class RestExecutor {
  readonly site: string;
  readonly #breaker: CircuitBreaker;
  readonly #cache: LRUCache<string, { response: RestResponse; askedAt: number }>;

  constructor(private readonly config: RestTool) {
    this.site = siteOf(urlOf(config)) ?? '';
    this.#breaker = new CircuitBreaker(config.circuitBreaker);
    this.#cache = new LRUCache({ max: config.cache?.maxEntries ?? 100, maxSize: 2 * MAX_BODY_BYTES });
  }

  asTool(): Tool {
    const { name, description, parameters, method, timeoutMs } = this.config;
    return {
      name,
      description: description || `${method} ${this.site}`,
      ...declaredBy(parameters),
      kind: 'rest',
      effect: SAFE_METHODS.includes(method) ? 'read' : 'write',
      onDemand: true,
      dispatches: true,
      timeoutMs,
      handler: (args, context) => this.#call(Object(args), context),
    };
  }

  async #call(args: Record<string, unknown>, context: CallContext): Promise<ToolOutput> {
    const { name, method, headers } = this.config;
    concealCredentials(headers, context);
    const built = requestFor(this.config, args);
    const request = parse(RestRequest, (await this.#intercept('request', built, context)) ?? built);
    if (siteOf(request.url) !== this.site || request.method !== method) {
      throw new DeniedError('A request interceptor may not change the site or the method.');
    }
    const isSafe = SAFE_METHODS.includes(method);
    const cached = this.#cache.get(JSON.stringify(request));
    const isFresh = cached && cached.askedAt > (writtenAt.get(this.site) ?? 0);
    if (!isFresh) this.#breaker.check();
    await context.dispatch({
      site: this.site,
      isEndpoint: true,
      access: isSafe ? 'read' : 'act',
      action: `${method} ${name}`,
      shown: say('use', `${name} (${method})`),
      text: Object.keys(args).length > 0 ? JSON.stringify(args) : undefined,
      commit: isSafe ? undefined : { control: name, values: valuesOf(args) },
    });

    let response: RestResponse | undefined;
    try {
      response = isFresh ? cached.response : await this.#send(request, context);
      if (response.status >= 400)
        throw new Error(`HTTP ${response.status}: ${shortened(cellText(response.body), 500)}`);
    } catch (error) {
      // No interceptor can know what became of a write that got no answer.
      if (error instanceof UnknownOutcomeError || context.signal.aborted) throw error;
      const recovered = await this.#intercept('error', { message: messageOf(error), ...response }, context);
      if (recovered === null) throw error;
      return outputOf(recovered);
    }
    const changed = (await this.#intercept('response', response, context)) ?? response;
    return outputOf('body' in Object(changed) ? Object(changed).body : changed);
  }

  /** Interceptors see secrets only as placeholders. */
  async #intercept(stage: 'request' | 'response' | 'error', input: unknown, { signal }: CallContext): Promise<unknown> {
    const script = this.config.interceptors?.[stage];
    return script ? (await runCode({ code: interceptorCode(script), input, signal })).value : null;
  }

  async #send(request: RestRequest, { reveal, signal }: CallContext): Promise<RestResponse> {
    const { site } = this;
    const { method } = request;
    const revealed = (text: string): string => reveal(text, site);
    const url = request.url.replace(PLACEHOLDER, (placeholder) => encodeComponent(revealed(placeholder)));
    const headers = new Headers(mapStrings(request.headers, revealed));
    const content = mapStrings(request.body, revealed);
    const body =
      content === undefined || typeof content === 'string' ? content : encodeBody(content, headers.get('content-type'));
    if (body !== content && !headers.has('content-type')) headers.set('content-type', 'application/json');

    const isSafe = SAFE_METHODS.includes(method);
    const askedAt = performance.now();
    const report = this.#breaker.begin();
    // A redirect is not followed: it would take the headers and the arguments to an address that nobody has checked.
    const answer = await fetch(url, {
      method,
      headers,
      body,
      signal,
      credentials: 'omit',
      cache: 'no-store',
      redirect: 'manual',
    }).catch(() => undefined);
    report(answer !== undefined && answer.status < 500);
    if (!isSafe) writtenAt.set(site, performance.now());
    if (!answer) throw new (isSafe ? Error : UnknownOutcomeError)(`${site} did not answer.`);
    if (answer.type === 'opaqueredirect')
      throw new Error(`${site} answered with a redirect. Set the tool's url to where it leads.`);

    const text = await readBody(answer, MAX_BODY_BYTES);
    const received = Object.fromEntries(answer.headers);
    const response = { status: answer.status, headers: received, body: parseBody(text, received['content-type']) };
    const { enabled = true, ttlMs: ttl = freshnessMs(received) } = this.config.cache ?? {};
    if (enabled && method === 'GET' && answer.ok && ttl > 0) {
      this.#cache.set(JSON.stringify(request), { response, askedAt }, { ttl, size: text.length + 1 });
    }
    return response;
  }
}
