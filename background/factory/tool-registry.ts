import { DeniedError, ValidationError } from '../../shared/errors.ts';
import type { MadeTool, ScriptTool, ToolFile, ToolVersion } from '../../shared/made-tools.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import {
  eraseMadeTool,
  madeToolsOf,
  readMadeTool,
  readToolVersion,
  versionsOf,
  writeMadeTool,
} from '../storage/made-tools.ts';
import { storedSettings } from '../storage/settings.ts';
import { scriptTool } from '../tools/script-tool.ts';
import type { Tool } from '../tools/tool.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { count } from './metrics.ts';
import { ToolCache } from './tool-cache.ts';

/** What a tool is made of, before it has a place among the versions. */
export type Build = Omit<ToolVersion, 'toolId' | 'version' | 'createdAt'>;

const contentOf = ({ script, tests, expectedOutput }: Build): string => JSON.stringify([script, tests, expectedOutput]);

export async function assertFactoryIsOn(): Promise<void> {
  if (!(await storedSettings.get()).factory.enabled)
    throw new DeniedError("Made tools are turned off in Errand's settings.");
}

/** Made tools and their versions. A conversation's own are in memory only while it has a run. */
export class ToolRegistry {
  readonly cache = new ToolCache();
  readonly #offered = new Map<string, Tool>();

  constructor(
    private readonly tools: ToolService,
    private readonly runs: RunRegistry,
  ) {
    tools.awaitAtStart(this.#load(''));
    runs.subscribe((event) => {
      if (event.type === 'started') tools.awaitAtStart(this.#load(event.conversationId));
      if (event.type !== 'entry' || event.entry.type !== 'end') return;
      for (const [id, tool] of this.#offered) if (tool.conversationId === event.conversationId) this.#withdraw(id);
    });
  }

  /** Whether the name belongs to a tool that was not made here. */
  isTaken(name: string): boolean {
    const tool = this.tools.find(name);
    return tool !== undefined && ![...this.#offered.values()].includes(tool);
  }

  async find(name: string, conversationId: string): Promise<MadeTool | undefined> {
    return (await madeToolsOf(conversationId)).find((tool) => tool.name === name);
  }

  /** The tool as a workflow embeds it: the conversation's own if there is one, or else the kept one. */
  async scriptOf(name: string, conversationId = ''): Promise<ScriptTool | undefined> {
    const tool = (await this.find(name, conversationId)) ?? (await this.find(name, ''));
    return tool?.enabled ? (await readToolVersion(tool)).script : undefined;
  }

  /** A build that the tool has had before is switched back to, and not stored again. */
  async add(build: Build, conversationId: string): Promise<MadeTool> {
    const { id = crypto.randomUUID() } = (await this.find(build.script.name, conversationId)) ?? {};
    const versions = await versionsOf(id);
    const same = versions.find((other) => contentOf(other) === contentOf(build));
    const version = same ?? { ...build, toolId: id, version: versions.length + 1, createdAt: Date.now() };
    return this.#switchTo(version, { conversationId, enabled: true });
  }

  async rollBack(id: string, version: number): Promise<MadeTool> {
    const tool = await this.#switchTo(await readToolVersion({ id, version }), await readMadeTool(id));
    await this.cache.invalidate(tool.name);
    return tool;
  }

  async enable(id: string, enabled: boolean): Promise<MadeTool> {
    const tool = await readMadeTool(id);
    return this.#switchTo(await readToolVersion(tool), { ...tool, enabled });
  }

  /** If a kept tool has the same name, this becomes its next version. The made tools that it calls are kept with it. */
  async keep(id: string): Promise<MadeTool> {
    const tool = await readMadeTool(id);
    if (!tool.conversationId) return tool;
    if (this.isTaken(tool.name))
      throw new ValidationError(`Another tool is called ${tool.name}. Rename this one first.`);
    const version = await readToolVersion(tool);
    const namesake = await this.find(tool.name, '');
    const kept = await (namesake ? this.add(version, '') : this.#switchTo(version, { ...tool, conversationId: '' }));
    if (namesake) await this.delete(id);
    for (const name of tool.tools ?? []) {
      const inner = await this.find(name, tool.conversationId);
      if (inner) await this.keep(inner.id);
    }
    return kept;
  }

  async export(id: string): Promise<ToolFile> {
    const { script, expectedOutput, tests } = await readToolVersion(await readMadeTool(id));
    return { format: 1, ...script, expectedOutput, tests };
  }

  async delete(id: string): Promise<void> {
    await eraseMadeTool(id);
    this.#withdraw(id);
  }

  async #switchTo(
    version: ToolVersion,
    { conversationId, enabled }: Pick<MadeTool, 'conversationId' | 'enabled'>,
  ): Promise<MadeTool> {
    const { code: _, ...declaration } = version.script;
    const tool = { ...declaration, id: version.toolId, version: version.version, conversationId, enabled };
    await writeMadeTool(tool, version);
    this.#offer(tool);
    return tool;
  }

  /** For when the database has changed underneath, while nothing runs. */
  reload(): Promise<void> {
    for (const id of this.#offered.keys()) this.#withdraw(id);
    return this.#load('');
  }

  async #load(conversationId: string): Promise<void> {
    for (const tool of await madeToolsOf(conversationId)) this.#offer(tool);
  }

  #offer(made: MadeTool): void {
    this.#withdraw(made.id);
    const run = this.runs.inConversation(made.conversationId);
    if (!made.enabled || (made.conversationId && !run)) return;
    let code: string | undefined;
    async function loadCode(): Promise<string> {
      await assertFactoryIsOn();
      code ??= (await readToolVersion(made)).script.code;
      count('calls');
      return code;
    }
    function onEnd(ms?: number): void {
      count(ms === undefined ? 'timeouts' : 'finished');
      count('finishedMs', ms ?? 0);
    }
    const tool = scriptTool({ ...made, code: loadCode, onEnd }, (name) => this.tools.find(name, run));
    tool.conversationId = made.conversationId || undefined;
    this.#offered.set(made.id, tool);
    this.tools.register(tool);
  }

  #withdraw(id: string): void {
    const tool = this.#offered.get(id);
    if (tool) this.tools.unregister(tool);
    this.#offered.delete(id);
  }
}
