import { database } from './database.ts';

/** Whose instance of a stateful tool: a workflow thread's, or else the conversation's own. */
export interface StateOwner {
  conversationId: string;
  ownerId: string;
}

/** Keeps these apart from the values of the thread with the same id. */
const PREFIX = 'tools ';

/** What one instance keeps, as small values, so that adding to it never rewrites the rest. */
export class ToolState {
  readonly #key: [string, string, string];

  constructor({ conversationId, ownerId }: StateOwner, tool: string) {
    this.#key = [conversationId, PREFIX + ownerId, tool];
  }

  /** The values whose keys start with the prefix, in the order of their keys. */
  async read(prefix = ''): Promise<unknown[]> {
    return (await database()).getAll('threadValues', this.#range(prefix));
  }

  async put(key: string, value: unknown): Promise<void> {
    await (await database()).put('threadValues', value, [...this.#key, key]);
  }

  async delete(prefix: string): Promise<void> {
    await (await database()).delete('threadValues', this.#range(prefix));
  }

  #range(prefix: string): IDBKeyRange {
    return IDBKeyRange.bound([...this.#key, prefix], [...this.#key, `${prefix}\uffff`]);
  }
}

export async function ownersOfState(conversationId: string, tool: string): Promise<string[]> {
  const range = IDBKeyRange.bound([conversationId, PREFIX], [conversationId, `${PREFIX}\uffff`]);
  const keys = await (await database()).getAllKeys('threadValues', range);
  return [...new Set(keys.flatMap(([, owner, space]) => (space === tool ? owner.slice(PREFIX.length) : [])))];
}
