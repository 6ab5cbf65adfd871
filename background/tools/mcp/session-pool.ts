import type { ToolKindSettings } from '../../../shared/tools-file.ts';

export interface Session {
  ping(options: { timeout: number }): Promise<unknown>;
  close(): Promise<void>;
  onclose?: () => void;
}

export interface Connector<Opened extends Session> {
  connect(timeoutMs: number): Promise<Opened>;
}

interface Slot {
  session: Promise<Session>;
  users: number;
  usedAt: number;
}

/** One session for each server, shared by its calls, opened when needed and opened again when lost. */
export class SessionPool {
  readonly #slots = new Map<Connector<Session>, Slot>();
  #freed = Promise.withResolvers<void>();
  #check?: ReturnType<typeof setTimeout>;

  constructor(private readonly config: () => Promise<ToolKindSettings['mcp']>) {}

  isOpen(server: Connector<Session>): boolean {
    return this.#slots.has(server);
  }

  /** When the pool is full, the longest idle session makes way; if none is idle, this waits for one. */
  async use<Opened extends Session, Result>(
    server: Connector<Opened>,
    work: (session: Opened) => Promise<Result>,
  ): Promise<Result> {
    const { maxConnections, connectTimeoutMs, healthCheckIntervalMs } = await this.config();
    while (!this.#slots.has(server) && this.#slots.size >= maxConnections) {
      const [idlest] = this.#idle();
      if (idlest) this.close(idlest[0]);
      else await this.#freed.promise;
    }
    const slot = this.#slots.get(server) ?? this.#open(server, connectTimeoutMs);
    this.#check ??= setTimeout(() => this.#checkHealth(), healthCheckIntervalMs);
    slot.users++;
    try {
      return await work((await slot.session) as Opened);
    } finally {
      slot.users--;
      slot.usedAt = Date.now();
      this.#freed.resolve();
      this.#freed = Promise.withResolvers();
    }
  }

  close(server: Connector<Session>): void {
    this.#slots
      .get(server)
      ?.session.then((session) => session.close())
      .catch(() => {});
    this.#slots.delete(server);
  }

  #open(server: Connector<Session>, timeoutMs: number): Slot {
    const slot = { session: server.connect(timeoutMs), users: 0, usedAt: Date.now() };
    const forget = (): void => void (this.#slots.get(server) === slot && this.#slots.delete(server));
    slot.session.then((session) => Object.assign(session, { onclose: forget }), forget);
    this.#slots.set(server, slot);
    return slot;
  }

  #idle(): [Connector<Session>, Slot][] {
    return [...this.#slots].filter(([, { users }]) => users === 0).sort(([, a], [, b]) => a.usedAt - b.usedAt);
  }

  async #checkHealth(): Promise<void> {
    const { minConnections, idleTimeoutMs, connectTimeoutMs: timeout, healthCheckIntervalMs } = await this.config();
    for (const [server, { usedAt }] of this.#idle()) {
      if (this.#slots.size > minConnections && Date.now() - usedAt >= idleTimeoutMs) this.close(server);
    }
    const checks = this.#idle().map(async ([server, slot]) => {
      const isWell = await slot.session
        .then((session) => session.ping({ timeout }))
        .then(
          () => true,
          () => false,
        );
      if (isWell || this.#slots.get(server) !== slot) return;
      this.close(server);
      this.#open(server, timeout).usedAt = slot.usedAt;
    });
    await Promise.all(checks);
    this.#check = this.#slots.size > 0 ? setTimeout(() => this.#checkHealth(), healthCheckIntervalMs) : undefined;
  }
}
