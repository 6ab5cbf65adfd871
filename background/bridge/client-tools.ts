import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import type { ClientListener } from '../../shared/client-api.ts';
import { ValidationError } from '../../shared/errors.ts';
import type { ToolsFile } from '../../shared/tools-file.ts';
import type { Run } from '../runs/run.ts';
import type { ToolKinds } from '../tools/tool-kinds.ts';
import { checkToolsFile, ToolSet } from '../tools/tool-set.ts';

/** The tools file that a client brings. The extension cannot start a program, so the client does, and relays for it. */
export class ClientTools {
  set?: ToolSet;
  readonly #programs = new Map<string, Transport>();

  constructor(
    private readonly kinds: ToolKinds,
    private readonly client: () => Required<ClientListener>,
  ) {}

  /** The native host's tools are for every conversation, and a server of its that fails only shows its error. */
  async provide(file: ToolsFile, isHost: boolean): Promise<void> {
    const { tools, sessions } = this.kinds;
    await tools.ready;
    if (this.set) throw new ValidationError('A connection brings one tools file.');
    checkToolsFile(file, tools);
    this.set = new ToolSet(
      file,
      tools,
      sessions,
      () => void this.client().onToolsChanged(),
      (name) => this.#program(name),
    );
    const connecting = this.set.servers.map((server) => server.refresh(false));
    if (!isHost) return void (await Promise.all(connecting));
    this.kinds.fromHost = this.set;
    this.set.offer();
    await Promise.allSettled(connecting);
  }

  equip(run: Run, grantsEndpoints: boolean): void {
    const { set } = this;
    if (!set) return;
    if (grantsEndpoints) run.grants.endpoints.push(...set.sites);
    set.offer(run.conversationId);
    void run.ended.then(() => set.withdraw(run.conversationId));
  }

  /** With no message, the program has ended. */
  receive(programId: string, message: unknown): void {
    const transport = this.#programs.get(programId);
    if (message) transport?.onmessage?.(message as JSONRPCMessage);
    else if (this.#programs.delete(programId)) transport?.onclose?.();
  }

  close(): void {
    this.set?.close();
    if (this.kinds.fromHost === this.set) this.kinds.fromHost = undefined;
    for (const programId of this.#programs.keys()) this.receive(programId, undefined);
  }

  #program(name: string): Transport {
    const id = crypto.randomUUID();
    const transport: Transport = {
      start: async () => this.client().startProgram(id, name),
      send: async (message) => this.client().sendToProgram(id, message),
      close: async () => {
        this.receive(id, undefined);
        await this.client().stopProgram(id);
      },
    };
    this.#programs.set(id, transport);
    return transport;
  }
}
