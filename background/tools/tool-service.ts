import { abortable } from '../../shared/abort.ts';
import type { ToolListing } from '../../shared/client-api.ts';
import type { Entry, Step } from '../../shared/entries.ts';
import {
  messageOf,
  NotFoundError,
  nameOf,
  RefusedError,
  UnknownOutcomeError,
  ValidationError,
} from '../../shared/errors.ts';
import { parse } from '../../shared/rpc.ts';
import { haltIfDying } from '../runs/dying-worker.ts';
import type { Run } from '../runs/run.ts';
import { storedSettings } from '../storage/settings.ts';
import { Call } from './call.ts';
import { coerce } from './coerce.ts';
import { Deadline } from './deadline.ts';
import { keepFile } from './keep-file.ts';
import { listedSchema } from './listed-schema.ts';
import { wasWritten } from './results.ts';
import { Secrets } from './secrets.ts';
import type { CallOptions, Scope, Tool } from './tool.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
/** Chrome carries at most 64 MB in a message. */
const MAX_RESULT_CHARACTERS = 10_000_000;
const UNSENT = { type: 'step', status: 'running', sent: false, commit: false, text: '', ms: 0 } as const;

export interface ToolExecutionOptions extends CallOptions {
  run: Run;
  outer?: Call;
}

/** The call as the journal has it: its status, its text and data or its error, and its time. */
export type ToolExecutionResult = Entry<Step>;

const keyOf = ({ name, conversationId = '' }: Pick<Tool, 'name' | 'conversationId'>): string =>
  `${conversationId}/${name}`;

/** The one door: validate, permit, journal the intent, run under a deadline, redact, journal the result. */
export class ToolService {
  /** Resolves once the stored tools are registered. */
  ready: Promise<unknown> = Promise.resolve();
  readonly #tools = new Map<string, Tool>();
  readonly #listings = new WeakMap<Tool, ToolListing>();
  readonly #listeners = new Set<() => void>();
  #disabled = new Set<string>();
  #isAnnouncing = false;

  register(...tools: Tool[]): void {
    for (const tool of tools) this.#tools.set(keyOf(tool), tool);
    this.#announce();
  }

  unregister(...tools: Tool[]): void {
    for (const tool of tools) if (this.#tools.get(keyOf(tool)) === tool) this.#tools.delete(keyOf(tool));
    this.#announce();
  }

  /** These stay registered, and can be neither found nor called. */
  disable(names: string[]): void {
    this.#disabled = new Set(names);
    this.#announce();
  }

  /** Holds back the first call, and the first prompt, until stored tools have been registered. */
  awaitAtStart(loading: Promise<unknown>): void {
    this.ready = Promise.allSettled([this.ready, loading]).then(() => {});
  }

  /** Calls the listener when the set of tools changes. Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  find(name: string, run?: Run): Tool | undefined {
    const tool =
      this.#tools.get(keyOf({ name, conversationId: run?.conversationId })) ?? this.#tools.get(keyOf({ name }));
    const isUnseeable = tool?.needsVision && run && !run.budget.vision;
    return isUnseeable || this.#disabled.has(name) ? undefined : tool;
  }

  all(run?: Run): Tool[] {
    return [...this.#tools.values()].filter((tool) => this.find(tool.name, run) === tool);
  }

  /** The disabled ones too. */
  everyConversationHas(): Tool[] {
    return [...this.#tools.values()].filter(({ conversationId }) => !conversationId);
  }

  list(run?: Run): ToolListing[] {
    return this.all(run).map((tool) => this.listingOf(tool));
  }

  listingOf(tool: Tool): ToolListing {
    let listing = this.#listings.get(tool);
    if (!listing) {
      const { $schema: _, ...parameters } = tool.parameters ?? listedSchema(tool.schema);
      listing = { name: tool.name, description: tool.description, effect: tool.effect, parameters };
      this.#listings.set(tool, listing);
    }
    return listing;
  }

  scopeOf(run: Run): Scope {
    return { run, signal: run.signal, execute: (tool, args, options) => this.execute(tool, args, { run, ...options }) };
  }

  validateParameters(tool: Tool, args: unknown): unknown {
    try {
      return parse(tool.schema, coerce(args ?? {}, this.listingOf(tool).parameters));
    } catch (error) {
      throw new ValidationError(`Parameter validation failed: ${messageOf(error)}`);
    }
  }

  /** A failure does not throw: it is a step whose text names the cause. */
  async execute(wanted: string | Tool, args: unknown, options: ToolExecutionOptions): Promise<ToolExecutionResult> {
    const { run, callId, outer } = options;
    const [secrets, settings] = await Promise.all([Secrets.of(run), storedSettings.get(), this.ready]);
    const [name, tool] = typeof wanted === 'string' ? [wanted, this.find(wanted, run)] : [wanted.name, wanted];
    const effect = options.commit ? 'write' : (tool?.effect ?? 'read');
    const step = run.place<Step>({ ...UNSENT, tool: name, args, effect, callId }, outer?.seq);
    run.emit({ type: 'activity', activity: { kind: 'tool', tool: name } });

    const signals = [run.signal, outer?.signal, options.signal].filter((signal) => signal !== undefined);
    using deadline = new Deadline(options.timeoutMs ?? tool?.timeoutMs ?? DEFAULT_TIMEOUT_MS, signals);
    const call = new Call(this, step, options, deadline, secrets, settings);
    let result: Partial<Step>;
    try {
      if (!tool) throw new NotFoundError(`Tool not found: ${name}`);
      const valid = this.validateParameters(tool, args);
      deadline.signal.throwIfAborted();
      if (!tool.dispatches) await call.dispatch({ access: tool.effect === 'read' ? 'read' : 'act', action: name });
      const { image, file, ...output } = await abortable(tool.handler(valid, call), deadline.signal);
      if (output.text.length > MAX_RESULT_CHARACTERS)
        throw new Error(`The result is over ${MAX_RESULT_CHARACTERS} characters. Ask for a part of it.`);
      const picture = image && (await run.attach(`${name}-${step.seq}.${image.type.split('/')[1]}`, image));
      result = {
        ...output,
        status: 'done',
        image: picture,
        ...(file && (await keepFile(run, file, output.text))),
      };
    } catch (error) {
      const wasLost = deadline.signal.aborted || error instanceof UnknownOutcomeError;
      const isUnknown = wasLost && wasWritten(step);
      await haltIfDying();
      result = {
        status: isUnknown ? 'unknown' : 'failed',
        error: nameOf(error),
        ...(error instanceof RefusedError && { obstacle: error.obstacle }),
        text: messageOf(error) + (isUnknown ? ' It may have taken effect: check before doing it again.' : ''),
      };
    }
    const finished = call.redacted({ ...result, ms: Date.now() - step.at });
    if (!options.deferResult) await run.write(finished);
    return finished;
  }

  /** Changes that come together are announced once. */
  #announce(): void {
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    queueMicrotask(() => {
      this.#isAnnouncing = false;
      for (const listener of this.#listeners) listener();
    });
  }
}
