import { Environment, type ParseResult } from '@marcbachmann/cel-js';
import { ExecutionError, messageOf, ValidationError } from '../../shared/errors.ts';

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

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
  return created;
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
