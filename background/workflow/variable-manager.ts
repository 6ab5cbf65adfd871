import type { ThreadValue } from '../storage/threads.ts';
import { datesAt } from './dates.ts';
import { fillIn, fillInText } from './templates.ts';

/** `own` is the engine's bookkeeping, which references cannot see. */
type Space = 'nodes' | 'variables' | 'own';

/** A thread's input, variables and node outputs, and which of them have changed since they were stored. */
export class VariableManager {
  readonly #spaces: Record<Space, Map<string, unknown>> = { nodes: new Map(), variables: new Map(), own: new Map() };
  readonly #changed = new Map<string, ThreadValue>();
  /** What references and conditions see. */
  readonly names: Record<string, unknown> & { nodes: Record<string, unknown> };

  /** A fork's branch starts with what its parent has, and changes only its own copy. */
  constructor(
    private readonly threadId: string,
    startTime: number,
    stored: ThreadValue[],
    parent?: VariableManager,
  ) {
    this.names = { date: datesAt(startTime), ...parent?.names, nodes: { ...parent?.names.nodes } };
    for (const { space, name, value } of stored) this.#put(space as Space, name, value);
  }

  /** Only what this thread itself has set. */
  get(space: Space, name: string): unknown {
    return this.#spaces[space].get(name);
  }

  outputs(): Record<string, unknown> {
    return Object.fromEntries(this.#spaces.nodes);
  }

  /** Undefined deletes the value. */
  set(space: Space, name: string, value: unknown): void {
    this.#put(space, name, value);
    this.#changed.set(`${space} ${name}`, { threadId: this.threadId, space, name, value });
  }

  resolve(template: unknown): unknown {
    return fillIn(template, this.names);
  }

  resolveText(template: string, field?: string): string {
    return fillInText(template, this.names, field);
  }

  takeChanges(): ThreadValue[] {
    const changes = [...this.#changed.values()];
    this.#changed.clear();
    return changes;
  }

  #put(space: Space, name: string, value: unknown): void {
    if (value === undefined) this.#spaces[space].delete(name);
    else this.#spaces[space].set(name, value);
    if (space === 'nodes') this.names.nodes[name] = value;
    if (space === 'variables') this.names[name] = value;
  }
}
