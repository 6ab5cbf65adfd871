import { Environment, type ParseResult } from '@marcbachmann/cel-js';
import { ExecutionError, messageOf, ValidationError } from '../../shared/errors.ts';

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

const DATE = /^\d{4}-\d\d(?:-\d\d)?$/;

/** Below, at or above zero. A day is neither before nor after its own month. */
function compare(...pair: [unknown, unknown]): number {
  const [a, b] = [textOf(pair[0]).trim(), textOf(pair[1]).trim()];
  if (DATE.test(a) && DATE.test(b)) return a.startsWith(b) || b.startsWith(a) ? 0 : a < b ? -1 : 1;
  const difference = a && b && pair.every((value) => typeof value !== 'object') ? Number(a) - Number(b) : Number.NaN;
  if (!Number.isFinite(difference)) throw new RangeError(`"${a}" and "${b}" are not two numbers or two ISO dates`);
  return difference;
}

/** A list or an object has a line for each of its values. */
function textOf(value: unknown): string {
  return typeof value === 'object'
    ? Object.values(value ?? {})
        .map(textOf)
        .join('\n')
    : String(value ?? '');
}

let environment: Environment | undefined;

/** JSON has only doubles, and CEL's `1` is an int, so without these `count + 1` would be an error. */
function createEnvironment(): Environment {
  const created = new Environment({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
  });
  for (const [operator, apply] of Object.entries(ARITHMETIC)) {
    const pairs = [['double', 'int'], ['int', 'double'], ...(operator === '%' ? [['double', 'double']] : [])];
    for (const [left, right] of pairs) {
      created.registerOperator(`${left} ${operator} ${right}: double`, (a, b) => apply(Number(a), Number(b)));
    }
  }
  return created.registerFunction('compare(dyn, dyn): double', compare).registerFunction('text(dyn): string', textOf);
}

const firstLine = (error: unknown): string => messageOf(error).split('\n', 1)[0] ?? '';

/** A CEL expression, parsed once. */
export class Expression {
  readonly #parsed: ParseResult;

  constructor(private readonly source: string) {
    environment ??= createEnvironment();
    try {
      this.#parsed = environment.parse(source);
    } catch (error) {
      throw new ValidationError(`"${source}" is not valid CEL: ${firstLine(error)}`);
    }
  }

  value(names: Record<string, unknown>): unknown {
    try {
      const result: unknown = this.#parsed(names);
      return JSON.parse(
        JSON.stringify(result ?? null, (_, field) => (typeof field === 'bigint' ? Number(field) : field)),
      );
    } catch (error) {
      throw new ExecutionError(`"${this.source}" could not be worked out: ${firstLine(error)}`);
    }
  }

  holds(names: Record<string, unknown>): boolean {
    const result = this.value(names);
    if (typeof result === 'boolean') return result;
    throw new ExecutionError(`"${this.source}" must be true or false, and is ${JSON.stringify(result)}.`);
  }
}
