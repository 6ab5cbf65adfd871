import { abortable } from '../../shared/abort.ts';
import { ValidationError } from '../../shared/errors.ts';
import type { SandboxFault, SandboxLimits } from '../../shared/sandbox.ts';
import { storedSettings } from '../storage/settings.ts';
import { jobHosts, offscreen } from './offscreen.ts';

/** Each takes a worker and its memory. */
const MAX_JOBS = 32;

const ERROR_NAMES: Record<SandboxFault, string> = {
  timeout: 'SandboxTimeoutError',
  memory: 'SandboxMemoryError',
  stack: 'SandboxStackError',
  output: 'SandboxOutputError',
  stalled: 'SandboxStalledError',
  script: 'SandboxScriptError',
  stopped: 'AbortError',
};

export class SandboxError extends Error {
  constructor(
    readonly fault: SandboxFault,
    cause: string,
    logs: string[],
  ) {
    super([`${ERROR_NAMES[fault]}: ${cause}`, ...logs.map((line) => `log: ${line}`)].join('\n'));
    this.name = ERROR_NAMES[fault];
  }
}

export interface CodeCall {
  /** Defines `function run(input)`, which may be async. */
  code: string;
  input: unknown;
  signal: AbortSignal;
  /** These can only lower the limits in the settings. */
  limits?: Partial<SandboxLimits>;
  /** The names under `tools` in the code. */
  tools?: string[];
  /** Answers `tools.NAME` and `fetch`. With none, the code can reach nothing. */
  host?(name: string, args: unknown): Promise<unknown>;
}

function lowered(limits: SandboxLimits, wanted: Partial<SandboxLimits> = {}): SandboxLimits {
  return {
    ...limits,
    timeoutMs: Math.min(limits.timeoutMs, wanted.timeoutMs ?? Infinity),
    memoryMb: Math.min(limits.memoryMb, wanted.memoryMb ?? Infinity),
    allowedAPIs: limits.allowedAPIs.filter((api) => wanted.allowedAPIs?.includes(api) ?? true),
  };
}

export function checkCodeSize(code: string, { codeBytes }: SandboxLimits): void {
  const { length } = new TextEncoder().encode(code);
  if (length > codeBytes) throw new ValidationError(`The code is ${length} bytes long, and the limit is ${codeBytes}.`);
}

/** Runs code in a fresh QuickJS context. `ms` is the time that the code itself took. */
export async function runCode(call: CodeCall): Promise<{ value: unknown; logs: string[]; ms: number }> {
  const { code, input, signal, tools = [], host } = call;
  const [api, settings] = await abortable(Promise.all([offscreen(), storedSettings.get()]), signal);
  if (jobHosts.size >= MAX_JOBS) throw new Error(`${MAX_JOBS} scripts are running already. Does a tool call itself?`);
  const limits = lowered(settings.sandbox, call.limits);
  checkCodeSize(code, limits);
  const jobId = crypto.randomUUID();
  jobHosts.set(jobId, async (name, json) => {
    const isDeclared =
      name === 'fetch' ? limits.allowedAPIs.includes(name) : tools.some((tool) => name === `tools.${tool}`);
    if (!host || !isDeclared) throw new Error(`This code may not use ${name}.`);
    return JSON.stringify((await host(name, JSON.parse(json))) ?? null);
  });
  try {
    const result = await abortable(
      api.runJob(jobId, { code, inputJson: JSON.stringify(input ?? null), tools, limits }),
      signal,
    );
    if ('fault' in result) throw new SandboxError(result.fault, result.message, result.logs);
    return { value: JSON.parse(result.json), logs: result.logs, ms: result.ms };
  } finally {
    jobHosts.delete(jobId);
    if (signal.aborted) api.stopJob(jobId);
  }
}
