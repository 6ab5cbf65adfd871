// A candidate must pass all of this to be registered. Every host call is a stub, so nothing here reaches a page or a site.
import { messageOf, ValidationError } from '../../shared/errors.ts';
import type { ScriptTool, ToolTest } from '../../shared/made-tools.ts';
import { parse } from '../../shared/rpc.ts';
import { shortened } from '../../shared/tokens.ts';
import { runCode, SandboxError } from '../sandbox/run-code.ts';
import { fromJsonSchema } from '../tools/json-schema.ts';
import { limitsOf } from '../tools/script-tool.ts';
import type { Specification } from './requirement-analyzer.ts';
import { sampleInput } from './sample-input.ts';

/** Code that loops until a page changes would never end on stubs. */
const MAX_STUBBED_CALLS = 500;
/** Tests are small, so code that needs more of its time limit than this for one will not manage real input. */
const SHARE_OF_TIME_LIMIT = 0.5;

type Trial = { hadNoStub: boolean } & ({ value: unknown; ms: number } | { error: SandboxError });

const show = (value: unknown): string => shortened(JSON.stringify(value), 150);

async function tryOut(script: ScriptTool, { input, stubs = {} }: ToolTest, signal: AbortSignal): Promise<Trial> {
  const answers = structuredClone(stubs);
  const runaway = new AbortController();
  let hadNoStub = false;
  let calls = 0;
  async function host(name: string): Promise<unknown> {
    if (++calls > MAX_STUBBED_CALLS) runaway.abort(new SandboxError('script', 'It keeps calling its stubs.', []));
    const queue = answers[name.replace('tools.', '')];
    hadNoStub ||= !queue;
    const answer = queue && (queue.length > 1 ? queue.shift() : queue[0]);
    if (name !== 'fetch') return answer ?? '';
    return { status: 200, headers: {}, body: typeof answer === 'string' ? answer : JSON.stringify(answer ?? {}) };
  }
  try {
    const { code, tools } = script;
    const { value, ms } = await runCode({
      code,
      input,
      tools,
      host,
      limits: limitsOf(script),
      signal: AbortSignal.any([signal, runaway.signal]),
    });
    return { value, ms, hadNoStub };
  } catch (error) {
    if (error instanceof SandboxError) return { error, hadNoStub };
    throw error;
  }
}

/** Throwing on input that was made up is fair. Running away, or using a name that does not exist, is not. */
const isDefect = ({ fault, message }: SandboxError): boolean =>
  fault !== 'script' || message.includes('ReferenceError');

export async function validateTool(
  script: ScriptTool,
  tests: ToolTest[],
  { outputSchema, expectedOutput }: Specification,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<void> {
  const outputType = outputSchema && fromJsonSchema(outputSchema);
  const thrown: string[] = [];
  for (const [index, test] of tests.entries()) {
    const label = `Test ${index + 1}, with ${show(test.input)},`;
    const trial = await tryOut(script, test, signal);
    const isExact = test.output !== undefined;
    const hint = trial.hadNoStub ? ' In a test, a tool returns "" unless the test has stubs: {"TOOL": [answers]}.' : '';
    if ('error' in trial) {
      if (isExact || isDefect(trial.error)) throw new ValidationError(`${label} failed: ${trial.error.message}${hint}`);
      if (!trial.hadNoStub) thrown.push(`${label} failed: ${trial.error.message}`);
      continue;
    }
    if (isExact && !fromJsonSchema({ const: test.output as string }).safeParse(trial.value).success) {
      throw new ValidationError(`${label} returned ${show(trial.value)}, not ${show(test.output)}.${hint}`);
    }
    try {
      if (outputType && (isExact || !trial.hadNoStub)) parse(outputType, trial.value);
    } catch (error) {
      throw new ValidationError(
        `${label} returned ${show(trial.value)}, which is not ${expectedOutput}: ${messageOf(error)}`,
      );
    }
    if (trial.ms > Math.min(timeoutMs, script.constraints?.timeout ?? Infinity) * SHARE_OF_TIME_LIMIT) {
      throw new ValidationError(`${label} took ${Math.round(trial.ms)} ms, over half of the time limit.`);
    }
  }
  if (thrown.length === tests.length)
    throw new ValidationError(`${thrown[0]} No test passed. If the input must have a special form, give tests.`);

  const input = sampleInput(script.inputSchema, 0);
  const boundary = await tryOut(script, { input }, signal);
  if ('error' in boundary && isDefect(boundary.error)) {
    throw new ValidationError(`On the boundary input ${show(input)} it failed: ${boundary.error.message}`);
  }
}
