import type { ToolKindSettings } from '../../../shared/tools-file.ts';
import { type StateOwner, ToolState } from '../../storage/tool-state.ts';

/** Builds an instance from what it stored, so it comes back whole after expiry or a restart of the worker. */
export interface StatefulKind<Made> {
  name: string;
  create(state: ToolState): Promise<Made>;
  cleanup?(instance: Made): void;
}

interface Slot {
  instance?: unknown;
  kind: StatefulKind<unknown>;
  /** Calls to one instance take turns. */
  turn: Promise<unknown>;
  users: number;
  usedAt: number;
}

/** The instances of stateful tools: one for each thread and tool. */
export class InstancePool {
  /** From the least to the most recently used. */
  readonly #slots = new Map<string, Slot>();
  #sweep?: ReturnType<typeof setTimeout>;

  constructor(private readonly config: () => Promise<ToolKindSettings['stateful']>) {}

  async use<Made, Result>(
    kind: StatefulKind<Made>,
    owner: StateOwner,
    work: (instance: Made) => Result | Promise<Result>,
  ): Promise<Result> {
    const { expiryMs } = await this.config();
    const key = `${owner.ownerId} ${kind.name}`;
    const stale = this.#slots.get(key);
    if (stale && Date.now() - stale.usedAt >= expiryMs) this.#evict(key, stale);
    const slot: Slot = this.#slots.get(key) ?? { kind, turn: Promise.resolve(), users: 0, usedAt: 0 };
    this.#slots.delete(key);
    this.#slots.set(key, slot);
    slot.users++;
    const result = slot.turn.then(async () => {
      slot.instance ??= await kind.create(new ToolState(owner, kind.name));
      return work(slot.instance as Made);
    });
    slot.turn = result.catch(() => {});
    try {
      return await result;
    } finally {
      slot.users--;
      slot.usedAt = Date.now();
      await this.#tidy(false);
    }
  }

  async #tidy(expire: boolean): Promise<void> {
    const { cacheInstances, maxInstances, expiryMs, autoCleanup, cleanupIntervalMs } = await this.config();
    for (const [key, slot] of this.#slots) {
      const isExpired = expire && Date.now() - slot.usedAt >= expiryMs;
      if (!cacheInstances || isExpired || this.#slots.size > maxInstances) this.#evict(key, slot);
    }
    if (expire) this.#sweep = undefined;
    if (autoCleanup && this.#slots.size > 0) this.#sweep ??= setTimeout(() => this.#tidy(true), cleanupIntervalMs);
  }

  #evict(key: string, { users, kind, instance }: Slot): void {
    if (users > 0) return;
    this.#slots.delete(key);
    if (instance) kind.cleanup?.(instance);
  }
}
