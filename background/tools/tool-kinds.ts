import { z } from 'zod';
import { NotFoundError, ValidationError } from '../../shared/errors.ts';
import { parse } from '../../shared/rpc.ts';
import { ToolsFile } from '../../shared/tools-file.ts';
import { storedSettings } from '../storage/settings.ts';
import { StoredDocument } from '../storage/stored-document.ts';
import type { McpExecutor } from './mcp/mcp-executor.ts';
import { forgetSignIn } from './mcp/oauth.ts';
import { SessionPool } from './mcp/session-pool.ts';
import { InstancePool } from './stateful/instance-pool.ts';
import { tableTool } from './stateful/table-tool.ts';
import { calculate } from './stateless/calculate.ts';
import { dateMath } from './stateless/date-math.ts';
import { FunctionRegistry } from './stateless/function-registry.ts';
import { queryRowsFunction } from './stateless/query-rows.ts';
import { saveFile } from './stateless/save-file.ts';
import type { ToolService } from './tool-service.ts';
import { checkToolsFile, ToolSet } from './tool-set.ts';

const storedFile = new StoredDocument('toolsFile', ToolsFile.prefault({}));
const storedDisabled = new StoredDocument('disabledTools', z.array(z.string()).default([]));

/** The four kinds of tool: the stateless and stateful ones that ship, and the REST and MCP ones that the user adds. */
export class ToolKinds {
  readonly instances = new InstancePool(async () => (await storedSettings.get()).toolKinds.stateful);
  readonly sessions = new SessionPool(async () => (await storedSettings.get()).toolKinds.mcp);
  /** From the file that `errand connect --tools` named, while the native host runs. */
  fromHost?: ToolSet;
  #stored?: ToolSet;

  constructor(readonly tools: ToolService) {
    tools.register(tableTool(this.instances), saveFile);
    tools.awaitAtStart(this.#registerFunctions());
    tools.awaitAtStart(this.load());
  }

  get servers(): McpExecutor[] {
    return [this.#stored, this.fromHost].flatMap((set) => set?.servers ?? []);
  }

  server(name: string): McpExecutor {
    const server = this.servers.find((candidate) => candidate.name === name);
    if (!server) throw new NotFoundError(`There is no MCP server "${name}".`);
    return server;
  }

  /** A server that cannot be reached is kept, with its error, so that it can be tried again. */
  async add(given: unknown): Promise<void> {
    const file = parse(ToolsFile, given);
    checkToolsFile(file, this.tools);
    const program = Object.keys(file.mcpServers).find((name) => file.mcpServers[name]?.command);
    if (program) {
      throw new ValidationError(
        `"${program}" is a program, and Errand starts one only from a file that you name. Save this JSON, and run: errand connect --tools FILE`,
      );
    }
    await this.#change(({ rest, mcpServers }) => ({
      rest: [...rest.filter(({ name }) => !file.rest.some((added) => added.name === name)), ...file.rest],
      mcpServers: { ...mcpServers, ...file.mcpServers },
    }));
    await Promise.allSettled(
      this.servers.filter(({ name }) => name in file.mcpServers).map((server) => server.refresh(true)),
    );
  }

  async remove(kind: 'rest' | 'mcp', name: string): Promise<void> {
    if (kind === 'rest')
      return this.#change((file) => ({ ...file, rest: file.rest.filter((tool) => tool.name !== name) }));
    await forgetSignIn(this.server(name).config.url ?? '');
    await this.#change(({ rest, mcpServers: { [name]: _, ...mcpServers } }) => ({ rest, mcpServers }));
  }

  async enable(name: string, enabled: boolean): Promise<void> {
    await storedDisabled.update((names) => [...names.filter((other) => other !== name), ...(enabled ? [] : [name])]);
    this.tools.disable(await storedDisabled.get());
  }

  async #change(change: (file: ToolsFile) => ToolsFile): Promise<void> {
    await this.tools.ready;
    await storedFile.update(change);
    await this.load();
  }

  async load(): Promise<void> {
    const [file, disabled] = await Promise.all([storedFile.get(), storedDisabled.get()]);
    const set = new ToolSet(file, this.tools, this.sessions);
    await Promise.all(set.servers.map((server) => server.offerStored()));
    this.tools.disable(disabled);
    this.#stored?.close();
    this.#stored = set;
    set.offer();
  }

  async #registerFunctions(): Promise<void> {
    const registry = new FunctionRegistry(this.tools, (await storedSettings.get()).toolKinds.stateless);
    for (const shipped of [calculate, dateMath, queryRowsFunction]) registry.register(shipped);
  }
}
