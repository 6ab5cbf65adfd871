import type { z } from 'zod';
import { ValidationError } from '../../shared/errors.ts';
import { parse } from '../../shared/rpc.ts';
import { database } from './database.ts';

/** One small value, read once and then kept in memory. Only the worker writes it. */
export class StoredDocument<Value> {
  static readonly #all = new Map<string, StoredDocument<unknown>>();
  #value?: Promise<Value>;

  constructor(
    private readonly key: string,
    private readonly schema: z.ZodType<Value>,
  ) {
    StoredDocument.#all.set(key, this as StoredDocument<unknown>);
  }

  /** The value, if the document with that key can hold it. */
  static check(key: string, value: unknown): unknown {
    const document = StoredDocument.#all.get(key);
    if (!document) throw new ValidationError(`there is no document "${key}"`);
    return parse(document.schema, value);
  }

  /** For when the database has changed underneath. */
  static forgetAll(): void {
    for (const document of StoredDocument.#all.values()) document.#value = undefined;
  }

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
