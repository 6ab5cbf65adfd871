import { NotFoundError, ValidationError } from '../../../shared/errors.ts';
import { MAX_ROWS, type Row } from '../../../shared/sheets/table.ts';
import type { StateOwner, ToolState } from '../../storage/tool-state.ts';
import type { Scope } from '../tool.ts';
import type { StatefulKind } from './instance-pool.ts';

interface Addition {
  name: string;
  rows: Row[];
}

/** The named tables that one task collects. */
export class Tables {
  readonly #rows = new Map<string, Row[]>();

  constructor(
    private readonly state: ToolState,
    stored: Addition[],
  ) {
    for (const addition of stored) this.#take(addition);
  }

  list(): { name: string; count: number }[] {
    return [...this.#rows].map(([name, { length: count }]) => ({ name, count }));
  }

  rowsOf(name: string): Row[] {
    const rows = this.#rows.get(name);
    if (!rows)
      throw new NotFoundError(
        `There is no table "${name}". There are: ${[...this.#rows.keys()].join(', ') || 'none'}.`,
      );
    return rows;
  }

  /** Returns how many rows the table has now. */
  async add(name: string, rows: Row[]): Promise<number> {
    const before = this.#rows.get(name)?.length ?? 0;
    if (before + rows.length > MAX_ROWS)
      throw new ValidationError(`A table holds at most ${MAX_ROWS} rows. These were not added.`);
    await this.state.put(`${JSON.stringify(name)}${String(before).padStart(8, '0')}`, { name, rows });
    return this.#take({ name, rows });
  }

  async clear(name: string): Promise<void> {
    await this.state.delete(JSON.stringify(name));
    this.#rows.delete(name);
  }

  #take({ name, rows }: Addition): number {
    const all = this.#rows.get(name) ?? [];
    for (const row of rows) all.push(row);
    this.#rows.set(name, all);
    return all.length;
  }
}

export const TABLES: StatefulKind<Tables> = {
  name: 'table',
  create: async (state) => new Tables(state, (await state.read()) as Addition[]),
};

export function ownerOf({ run: { conversationId }, threadId }: Scope): StateOwner {
  return { conversationId, ownerId: threadId ?? conversationId };
}
