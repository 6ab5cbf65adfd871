import type { Transport } from '@modelcontextprotocol/client';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import type { ToolsFile } from '../../shared/tools-file.ts';
import { McpExecutor } from './mcp/mcp-executor.ts';
import type { SessionPool } from './mcp/session-pool.ts';
import { interceptorCode, RestExecutor } from './rest/rest-executor.ts';
import { analyzeCode } from './static-analyzer.ts';
import type { Tool } from './tool.ts';
import type { ToolService } from './tool-service.ts';

/** Throws if the file's tools cannot be added beside those that there are. */
export function checkToolsFile({ rest }: ToolsFile, tools: ToolService): void {
  for (const { name, interceptors = {} } of rest) {
    const namesake = tools.find(name);
    if (namesake && namesake.kind !== 'rest') throw new ValidationError(`rest "${name}": name: another tool has it`);
    for (const [stage, script] of Object.entries(interceptors)) {
      try {
        analyzeCode({ code: interceptorCode(script) });
      } catch (error) {
        throw new ValidationError(`rest "${name}": interceptors.${stage}: ${messageOf(error)}`);
      }
    }
  }
}

/** The live tools of one tools file, and the conversations that they are offered in. */
export class ToolSet {
  readonly servers: McpExecutor[];
  readonly #rest: RestExecutor[];
  /** `undefined` stands for every conversation. */
  readonly #offered = new Map<string | undefined, Tool[]>();

  constructor(
    file: ToolsFile,
    private readonly service: ToolService,
    private readonly pool: SessionPool,
    private readonly onChange = (): void => {},
    start?: (server: string) => Transport,
  ) {
    this.#rest = file.rest.map((config) => new RestExecutor(config));
    this.servers = Object.entries(file.mcpServers)
      .filter(([, { disabled }]) => !disabled)
      .map(
        ([name, config]) => new McpExecutor(name, config, pool, () => this.#offerAgain(), start && (() => start(name))),
      );
  }

  get tools(): Tool[] {
    return [...this.#rest.map((executor) => executor.asTool()), ...this.servers.flatMap(({ tools }) => tools)];
  }

  get sites(): string[] {
    return [...this.#rest, ...this.servers].map(({ site }) => site);
  }

  offer(conversationId?: string): void {
    this.withdraw(conversationId);
    const tools = this.tools.map((tool) => ({ ...tool, conversationId }));
    this.#offered.set(conversationId, tools);
    this.service.register(...tools);
  }

  withdraw(conversationId?: string): void {
    this.service.unregister(...(this.#offered.get(conversationId) ?? []));
    this.#offered.delete(conversationId);
  }

  close(): void {
    for (const conversationId of this.#offered.keys()) this.withdraw(conversationId);
    for (const server of this.servers) this.pool.close(server);
  }

  #offerAgain(): void {
    for (const conversationId of [...this.#offered.keys()]) this.offer(conversationId);
    this.onChange();
  }
}
