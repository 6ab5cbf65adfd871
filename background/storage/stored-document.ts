import type { z } from 'zod';
import { database } from './database.ts';

/** One small value, read once and then kept in memory. Only the worker writes it. */
export class StoredDocument<Value> {
  #value?: Promise<Value>;

  constructor(
    private readonly key: string,
    private readonly schema: z.ZodType<Value>,
  ) {}

  get(): Promise<Value> {
    this.#value ??= database().then(async (db) => this.schema.parse(await db.get('documents', this.key)));
    return this.#value;
  }

  /** Changes queue up, so none is lost. One that cannot be saved does not take effect. */
  async update(change: (value: Value) => Value): Promise<void> {
    const before = this.get();
    const after = before.then(async (value) => {
      const changed = change(value);
      await (await database()).put('documents', changed, this.key);
      return changed;
    });
    this.#value = after.catch(() => before);
    await after;
  }
}
