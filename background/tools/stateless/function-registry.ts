import type { z } from 'zod';
import { ValidationError } from '../../../shared/errors.ts';
import { ToolKindSettings } from '../../../shared/tools-file.ts';
import { outputOf } from '../results.ts';
import type { Tool } from '../tool.ts';
import type { ToolService } from '../tool-service.ts';

/** A function of its arguments alone. */
export interface PureFunction<Schema extends z.ZodType = z.ZodType> {
  name: string;
  version?: number;
  description: string;
  schema: Schema;
  run(args: z.output<Schema>): unknown;
}

export function defineFunction<Schema extends z.ZodType>(declared: PureFunction<Schema>): PureFunction {
  return declared;
}

/** The stateless tools. A name calls the latest version; with version control on, `name__v1` calls the first. */
export class FunctionRegistry {
  readonly #versions = new Map<string, PureFunction[]>();
  readonly #config: ToolKindSettings['stateless'];

  constructor(
    private readonly tools: ToolService,
    config?: Partial<ToolKindSettings['stateless']>,
  ) {
    this.#config = ToolKindSettings.shape.stateless.parse(config);
  }

  register(added: PureFunction): void {
    const { name, version = 1 } = added;
    const { versionControl, maxFunctions } = this.#config;
    if (!this.#versions.has(name) && this.#versions.size >= maxFunctions) {
      throw new ValidationError(`${name} is one function too many: maxFunctions is ${maxFunctions}.`);
    }
    const others = versionControl
      ? (this.#versions.get(name) ?? []).filter((other) => (other.version ?? 1) !== version)
      : [];
    const versions = [...others, added].sort((a, b) => (a.version ?? 1) - (b.version ?? 1));
    this.#versions.set(name, versions);
    this.tools.register(asTool(versions.at(-1) ?? added, name));
    if (versionControl) this.tools.register(asTool(added, `${name}__v${version}`));
  }
}

function asTool({ description, schema, run }: PureFunction, name: string): Tool {
  return {
    name,
    description,
    schema,
    kind: 'stateless',
    effect: 'read',
    onDemand: true,
    handler: async (args) => outputOf(await run(args)),
  };
}
