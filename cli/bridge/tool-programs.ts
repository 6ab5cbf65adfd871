import { dirname, resolve } from 'node:path';
import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { ClientApi, ClientListener } from '../../shared/client-api.ts';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import { parse } from '../../shared/rpc.ts';
import { ToolsFile } from '../../shared/tools-file.ts';
import { readJson } from '../files.ts';

export function readToolsFile(path: string): ToolsFile {
  const json = readJson(path);
  try {
    return parse(ToolsFile, json);
  } catch (error) {
    throw new ValidationError(`${path}: ${messageOf(error)}`);
  }
}

/** Starts the stdio servers of a file that the user named, and no other program. Their commands never leave here. */
export class ToolPrograms {
  readonly #path: string;
  readonly #file: ToolsFile;
  readonly #running = new Map<string, StdioClientTransport>();
  #api?: ClientApi;

  constructor(path: string) {
    this.#path = path;
    this.#file = readToolsFile(path);
  }

  readonly listener: Omit<ClientListener, 'onEvent'> = {
    startProgram: async (programId, server) => {
      const { command, args, env, cwd } = this.#file.mcpServers[server] ?? {};
      if (!command) throw new ValidationError(`${this.#path} has no program "${server}".`);
      const transport = new StdioClientTransport({ command, args, env, cwd: cwd && resolve(dirname(this.#path), cwd) });
      const relay = (message?: unknown): void => void this.#api?.fromProgram({ programId, message }).catch(() => {});
      transport.onmessage = relay;
      transport.onclose = () => this.#running.delete(programId) && relay();
      this.#running.set(programId, transport);
      await transport.start();
    },
    sendToProgram: async (programId, message) => this.#running.get(programId)?.send(message as JSONRPCMessage),
    stopProgram: async (programId) => this.#running.get(programId)?.close(),
  };

  async provideTo(api: ClientApi): Promise<void> {
    this.#api = api;
    const servers = Object.entries(this.#file.mcpServers).map(
      ([name, { command, args: _, env: __, cwd: ___, ...server }]) => [name, { ...server, command: command && name }],
    );
    await api.provideTools({ file: { rest: this.#file.rest, mcpServers: Object.fromEntries(servers) } });
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#running.values()].map((transport) => transport.close()));
  }
}
