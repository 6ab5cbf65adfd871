import { z } from 'zod';
import { abortable } from '../../shared/abort.ts';
import type { ToolListing } from '../../shared/client-api.ts';
import type { Entry, Step } from '../../shared/entries.ts';
import { messageOf, NotFoundError, ValidationError } from '../../shared/errors.ts';
import { parse } from '../../shared/rpc.ts';
import type { Run } from '../runs/run.ts';
import { storedSettings } from '../storage/settings.ts';
import { coerce } from './coerce.ts';
import { Deadline } from './deadline.ts';
import { Permissions } from './permissions.ts';
import { Secrets } from './secrets.ts';
import type { CallContext, Tool } from './tool.ts';

const DEFAULT_TIMEOUT_MS = 30_000;

export interface ExecuteOptions extends Pick<Step, 'callId' | 'parent'> {
  run: Run;
  /** Cancels this call alone. */
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** The one door: validate, permit, journal the intent, run under a deadline, redact, journal the result. */
export class ToolService {
  readonly #tools = new Map<string, Tool>();
  readonly #parameters = new WeakMap<Tool, ToolListing['parameters']>();
  readonly #listeners = new Set<() => void>();

  register(...tools: Tool[]): void {
    for (const tool of tools) this.#tools.set(tool.name, tool);
    for (const listener of this.#listeners) listener();
  }

  /** Tells the listener whenever the list of tools changes. Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  find(name: string): Tool | undefined {
    return this.#tools.get(name);
  }

  list(vision = true): ToolListing[] {
    return [...this.#tools.values()]
      .filter((tool) => vision || !tool.needsVision)
      .map((tool) => {
        const { name, description, effect } = tool;
        return { name, description, effect, parameters: this.#parametersOf(tool) };
      });
  }

  validateParameters(tool: Tool, args: unknown): unknown {
    try {
      return parse(tool.schema, coerce(args ?? {}, this.#parametersOf(tool)));
    } catch (error) {
      throw new ValidationError(`Parameter validation failed: ${messageOf(error)}`);
    }
  }

  /** A failure does not throw: it is a step whose text names the cause. */
  async execute(name: string, args: unknown, options: ExecuteOptions): Promise<Entry<Step>> {
    const { run, callId, parent } = options;
    const tool = this.#tools.get(name);
    const effect = tool?.effect ?? 'read';
    const unsent = { status: 'running', sent: false, commit: false, text: '', ms: 0 } as const;
    const step = run.place<Step>({ type: 'step', tool: name, args, effect, callId, parent, ...unsent });
    const secrets = await Secrets.of(run);
    run.emit({ type: 'activity', activity: { kind: 'tool', tool: name } });

    const timeoutMs = options.timeoutMs ?? tool?.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    using deadline = new Deadline(timeoutMs, options.signal ? [run.signal, options.signal] : [run.signal]);
    try {
      if (!tool || (tool.needsVision && !run.budget.vision)) throw new NotFoundError(`Tool not found: ${name}`);
      const valid = this.validateParameters(tool, args);
      const context = await this.#contextFor(step, run, deadline, secrets);
      deadline.signal.throwIfAborted();
      if (!tool.dispatches) await context.dispatch({ access: effect === 'read' ? 'read' : 'act', action: name });
      const { image, ...output } = await abortable(tool.handler(valid, context), deadline.signal);
      const file = image && (await run.attach(`${name}-${step.seq}.${image.type.split('/')[1]}`, image));
      Object.assign(step, output, { status: 'done', image: file });
    } catch (error) {
      const isUnknown = deadline.signal.aborted && step.sent && effect === 'write';
      step.status = isUnknown ? 'unknown' : 'failed';
      step.error = error instanceof Error ? error.name : 'Error';
      step.text = messageOf(error) + (isUnknown ? ' It may have taken effect: check before doing it again.' : '');
    }
    const result = redacted({ ...step, ms: Date.now() - step.at }, secrets);
    await run.write(result);
    return result;
  }

  async #contextFor(step: Entry<Step>, run: Run, deadline: Deadline, secrets: Secrets): Promise<CallContext> {
    const { signal } = deadline;
    let questions = 0;
    const ask: CallContext['ask'] = (question) => {
      questions++;
      return deadline.pausedFor(run.ask(secrets.redact(question), signal));
    };
    const permissions = new Permissions(run, await storedSettings.get(), ask);
    return {
      run,
      signal,
      ask,
      mayRead: (site) => permissions.mayRead(site),
      requestSites: (sites) => permissions.requestSites(sites, 'read'),
      reveal: (text, site) => secrets.reveal(text, site),
      conceal: (value) => run.concealed.add(value),
      execute: async (tool, args) => {
        // The outer step is written first, so that a crash leaves no inner step without it.
        if (!step.sent && step.effect !== 'read') await run.write(redacted({ ...step, args: {} }, secrets));
        const inner = await deadline.pausedFor(this.execute(tool, args, { run, signal, parent: step.seq }));
        step.sent ||= inner.sent;
        step.commit ||= inner.commit;
        return inner;
      },
      async dispatch(reach) {
        const before = questions;
        await permissions.permit(reach);
        signal.throwIfAborted();
        if (step.effect !== 'read' && (!step.sent || reach.commit)) {
          const intent = { sent: true, commit: step.commit || Boolean(reach.commit) };
          const stored = await run.write(redacted({ ...step, ...intent }, secrets));
          if (!stored && reach.commit) throw new Error('Not sent, as it could not be recorded first. Free disk space.');
          signal.throwIfAborted();
          Object.assign(step, intent);
        }
        return { asked: questions > before };
      },
    };
  }

  #parametersOf(tool: Tool): ToolListing['parameters'] {
    let parameters = this.#parameters.get(tool);
    if (!parameters) {
      parameters = z.toJSONSchema(tool.schema, { io: 'input' });
      delete parameters.$schema;
      this.#parameters.set(tool, parameters);
    }
    return parameters;
  }
}

function redacted(step: Entry<Step>, secrets: Secrets): Entry<Step> {
  const { args, text, data } = step;
  return { ...step, ...secrets.redact({ args, text: text.toWellFormed(), data }) };
}
