import type { Effect, Step } from '../../shared/entries.ts';
import { NotFoundError, UnknownOutcomeError } from '../../shared/errors.ts';
import type { ScriptTool } from '../../shared/made-tools.ts';
import type { SandboxLimits } from '../../shared/sandbox.ts';
import { runCode, SandboxError } from '../sandbox/run-code.ts';
import { declaredBy } from './json-schema.ts';
import { errorOf, outputOf, resultOf } from './results.ts';
import { fetchTool } from './script-fetch.ts';
import type { Tool } from './tool.ts';

/** For the whole call, the tools that it waits for included. The code's own time has a far lower limit. */
const COMPOSED_TIMEOUT_MS = 600_000;
const MAX_INNER_CALLS = 10_000;
const EFFECTS: Effect[] = ['read', 'idempotent', 'write'];

/** Its code may be left in storage until the first call. */
interface Script extends Omit<ScriptTool, 'code'> {
  code: string | (() => Promise<string>);
  /** Told the time that the code itself took, or nothing if it ran out of time. */
  onEnd?(ms?: number): void;
}

export function limitsOf({ constraints }: Pick<ScriptTool, 'constraints'>): Partial<SandboxLimits> {
  return { timeoutMs: constraints?.timeout, memoryMb: constraints?.memory, allowedAPIs: constraints?.allowedAPIs };
}

/** Makes a tool of code. `resolve` finds the tools that it declares. */
export function scriptTool(script: Script, resolve: (name: string) => Tool | undefined): Tool {
  const { name, description, tools = [], sites = [] } = script;
  let isBeingResolved = false;
  return {
    name,
    description,
    ...declaredBy(script.inputSchema),
    kind: 'made',
    onDemand: true,
    dispatches: true,
    timeoutMs: COMPOSED_TIMEOUT_MS,

    /** The strongest that it declares, worked out each time because those tools can change. */
    get effect(): Effect {
      if (isBeingResolved) return 'read';
      isBeingResolved = true;
      const declared = tools.map((inner) => resolve(inner)?.effect ?? 'write');
      isBeingResolved = false;
      return sites.length > 0 ? 'write' : (EFFECTS.findLast((effect) => declared.includes(effect)) ?? 'read');
    },

    async handler(input, context) {
      const stopper = new AbortController();
      const signal = AbortSignal.any([context.signal, stopper.signal]);
      const steps: Pick<Step, 'navigated' | 'fingerprint'> = {};
      let calls = 0;
      // The code's calls share one tab, so they take turns even under Promise.all.
      let queue: Promise<unknown> = Promise.resolve();

      async function callOut(hostName: string, args: unknown): Promise<unknown> {
        signal.throwIfAborted();
        if (++calls > MAX_INNER_CALLS) stopper.abort(new Error(`It made more than ${MAX_INNER_CALLS} calls.`));
        const tool = hostName === 'fetch' ? fetchTool(sites, args) : resolve(hostName.replace('tools.', ''));
        if (!tool) throw new NotFoundError(`Tool not found: ${hostName}`);
        const step = await context.execute(tool, args, { signal });
        // Code must not catch these and go on, or try again.
        if (step.status === 'unknown') stopper.abort(new UnknownOutcomeError(step.text));
        else if (step.error === 'NeedsUserError') stopper.abort(errorOf(step));
        steps.navigated ||= step.navigated;
        steps.fingerprint = step.fingerprint ?? steps.fingerprint;
        return resultOf(step);
      }

      function host(hostName: string, args: unknown): Promise<unknown> {
        if (hostName === 'fetch') return callOut(hostName, args);
        const result = queue.then(() => callOut(hostName, args));
        queue = result.catch(() => {});
        return result;
      }

      try {
        const code = typeof script.code === 'string' ? script.code : await script.code();
        const { value, logs, ms } = await runCode({ code, input, tools, host, signal, limits: limitsOf(script) });
        script.onEnd?.(ms);
        const { text, data } = outputOf(value);
        return { ...steps, data, text: [text, ...logs.map((line) => `log: ${line}`)].join('\n') };
      } catch (error) {
        if (error instanceof SandboxError && error.fault === 'timeout') script.onEnd?.();
        throw error;
      } finally {
        stopper.abort(new Error('The script has ended.'));
      }
    },
  };
}
