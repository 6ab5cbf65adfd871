import type { LanguageModelV4Prompt } from '@ai-sdk/provider';
import { abortable, delay } from '../../shared/abort.ts';
import type { ToolListing } from '../../shared/client-api.ts';
import type { Usage } from '../../shared/entries.ts';
import type { Activity } from '../../shared/events.ts';
import type { Price } from '../../shared/settings.ts';
import type { Quirks } from '../storage/settings.ts';
import { type Cause, explain, ModelError } from './model-error.ts';
import { plainSchema } from './plain-schema.ts';
import type { Provider, Target } from './provider.ts';
import { type Reply, readStream } from './read-stream.ts';

/** A large local model can take minutes over a prompt. */
const SILENCE_LIMIT_MS = 600_000;
/** A longer wait ends the run instead, which can then be retried. */
const LONGEST_WAIT_MS = 300_000;
const RETRIES: Partial<Record<Cause, { times: number; firstWaitMs: number }>> = {
  unreachable: { times: 2, firstWaitMs: 250 },
  cut: { times: 2, firstWaitMs: 250 },
  parser: { times: 2, firstWaitMs: 0 },
  server: { times: 4, firstWaitMs: 500 },
  'rate-limit': { times: 7, firstWaitMs: 1000 },
};

export interface ModelRequest {
  prompt: LanguageModelV4Prompt;
  /** Offered for native calls. */
  tools: ToolListing[];
}

export interface StreamOptions {
  signal: AbortSignal;
  onPart?(partsSoFar: Reply['parts']): void;
  onUpdate?(activity: Activity): void;
}

export interface Abilities {
  toolCalls: 'native' | 'json';
  /** The user left the kind of tool calls to Errand. */
  mayFallBack: boolean;
  vision: boolean;
}

function priced(usage: Usage, { input, cached, output }: Price = {}): Usage {
  const { inputTokens, cachedTokens, outputTokens } = usage;
  if (input === undefined || output === undefined || inputTokens === 0) return usage;
  const millionths = (inputTokens - cachedTokens) * input + cachedTokens * (cached ?? input) + outputTokens * output;
  return { ...usage, cost: usage.cost ?? millionths / 1e6 };
}

/** One model, as one run uses it. It adapts to what the server turns out to refuse. */
export class ModelSession {
  constructor(
    /** The same for the same model on the same server. */
    readonly key: string,
    private readonly provider: Provider,
    private readonly target: Target,
    readonly abilities: Abilities,
    private readonly remember: (quirks: Quirks) => void,
    private readonly price?: Price,
  ) {}

  get contextTokens(): number {
    return this.target.contextTokens;
  }

  /** The request is built anew for each attempt, since a refusal can change the model's abilities. */
  async send(build: () => Promise<ModelRequest>, options: StreamOptions): Promise<Reply> {
    const { signal, onUpdate } = options;
    const failures = new Map<Cause, number>();
    for (;;) {
      const request = await build();
      try {
        const reply = await this.#attempt(request, options);
        const usage = priced(reply.usage, this.price);
        const source = { origin: new URL(this.target.baseUrl).origin, model: this.target.model };
        const unpriced = { ...source, requests: 1, cacheWriteTokens: reply.cacheWriteTokens };
        return { ...reply, usage: usage.cost === undefined ? { ...usage, unpriced } : usage };
      } catch (thrown) {
        signal.throwIfAborted();
        const error = explain(thrown, this.target);
        const earlier = failures.get(error.cause) ?? 0;
        failures.set(error.cause, earlier + 1);
        if (this.#adapt(error, earlier)) continue;
        const retry = RETRIES[error.cause];
        const waitMs = error.hints.waitMs ?? (retry?.firstWaitMs ?? 0) * 2 ** earlier;
        if (!retry || earlier >= retry.times || waitMs > LONGEST_WAIT_MS) throw error;
        onUpdate?.({ kind: 'retrying', until: Date.now() + waitMs, cause: error.message, fault: error.kind });
        await delay(waitMs, signal);
      }
    }
  }

  /** Returns false if blocks are in use already, or the user insists on native calls. */
  fallBackToBlocks(): boolean {
    if (!this.abilities.mayFallBack || this.abilities.toolCalls === 'json') return false;
    this.abilities.toolCalls = 'json';
    return true;
  }

  rememberToolCalls(): void {
    if (this.abilities.mayFallBack) this.remember({ nativeCalls: this.abilities.toolCalls === 'native' });
  }

  /** Whether the next attempt will differ from the one that failed. */
  #adapt({ cause, hints }: ModelError, earlierFailures: number): boolean {
    const { abilities, target } = this;
    const nativeCallsFail = cause === 'no-tools' || (cause === 'parser' && earlierFailures > 0);
    if (nativeCallsFail && this.fallBackToBlocks()) {
      if (cause === 'no-tools') this.rememberToolCalls();
    } else if (cause === 'no-vision' && abilities.vision) {
      abilities.vision = false;
      this.remember({ vision: false });
    } else if (cause === 'parameter' && target.extras) {
      target.extras = false;
      this.remember({ extras: false });
    } else {
      if (cause === 'overflow') target.contextTokens = Math.min(target.contextTokens, hints.contextTokens ?? Infinity);
      return false;
    }
    return true;
  }

  async #attempt({ prompt, tools }: ModelRequest, { signal, onPart }: StreamOptions): Promise<Reply> {
    const attempt = new AbortController();
    const abortSignal = AbortSignal.any([signal, attempt.signal]);
    const giveUp = (): void =>
      attempt.abort(new ModelError('fatal', 'The model was silent for ten minutes. Check the server, and retry.'));
    let silence = setTimeout(giveUp, SILENCE_LIMIT_MS);
    const closedObjects = /gemini|gemma|^google/i.test(this.key);
    const functions = tools.map(({ name, description, parameters }) => ({
      type: 'function' as const,
      name,
      description,
      inputSchema: plainSchema(parameters, closedObjects),
    }));
    try {
      const options = { prompt, abortSignal, tools: functions.length > 0 ? functions : undefined };
      const { stream } = await abortable(this.provider.stream(this.target, options), abortSignal);
      const reading = readStream(stream, (parts) => {
        if (abortSignal.aborted) return;
        clearTimeout(silence);
        silence = setTimeout(giveUp, SILENCE_LIMIT_MS);
        onPart?.(parts);
      });
      return await abortable(reading, abortSignal);
    } finally {
      clearTimeout(silence);
      attempt.abort();
    }
  }
}
