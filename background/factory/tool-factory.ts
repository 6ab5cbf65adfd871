import { messageOf, ValidationError } from '../../shared/errors.ts';
import { type MadeTool, ScriptTool, ToolFile, type ToolRequirement } from '../../shared/made-tools.ts';
import { parse } from '../../shared/rpc.ts';
import type { Settings } from '../../shared/settings.ts';
import type { ModelAsker } from '../agent/ask-model.ts';
import { checkCodeSize } from '../sandbox/run-code.ts';
import { readMadeTool } from '../storage/made-tools.ts';
import { storedSettings } from '../storage/settings.ts';
import { analyzeCode } from '../tools/static-analyzer.ts';
import type { Scope } from '../tools/tool.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { type Candidate, CodeGenerator } from './code-generator.ts';
import { matchTemplate } from './match-template.ts';
import { count } from './metrics.ts';
import { analyzeRequirement, type Specification } from './requirement-analyzer.ts';
import { sampleInput } from './sample-input.ts';
import { assertFactoryIsOn, type Build, type ToolRegistry } from './tool-registry.ts';
import { validateTool } from './tool-validator.ts';

const MAX_REPAIRS = 3;

export interface Synthesis extends Build {
  tool: MadeTool;
  /** What the template does, if it was made from one. */
  does?: string;
}

/** Analyzes a requirement, gets code for it, checks and tests that code, and registers it. */
export class ToolFactory {
  readonly #generator: CodeGenerator;

  constructor(
    private readonly tools: ToolService,
    readonly registry: ToolRegistry,
    private readonly model: ModelAsker,
  ) {
    this.#generator = new CodeGenerator(model, tools);
  }

  /** With a scope, the tool belongs to that conversation, whose model may write it. Without, it is kept. */
  async synthesize(
    requirement: ToolRequirement,
    scope?: Scope,
    conversationId = scope?.run.conversationId ?? '',
  ): Promise<Synthesis> {
    await Promise.all([assertFactoryIsOn(), this.tools.ready]);
    count('requests');
    if (this.registry.isTaken(requirement.name))
      throw new ValidationError(`name: another tool is called ${requirement.name}.`);
    const specification = await analyzeRequirement(requirement, (name) => this.tools.find(name, scope?.run));
    const settings = await storedSettings.get();
    const cached = scope && (await this.registry.cache.get(specification));
    const build = cached ?? (await this.#build(specification, settings, scope));
    const tool = await this.registry.add(build, conversationId);
    // What the cache serves is not tested again.
    if (settings.factory.runTests) await this.registry.cache.set(specification, tool);
    count('made');
    return { ...build, tool };
  }

  /** An imported file, or an edit of the tool `toolId`. Nothing in it is trusted, so it is checked in full. */
  async import(file: unknown, toolId?: string): Promise<MadeTool> {
    const { format: _, ...requirement } = parse(ToolFile, file);
    const edited = toolId === undefined ? undefined : await readMadeTool(toolId);
    const { tool } = await this.synthesize(requirement, undefined, edited?.conversationId);
    if (edited) await this.registry.cache.invalidate(edited.name);
    return tool;
  }

  async #build(
    specification: Specification,
    settings: Settings,
    scope?: Scope,
  ): Promise<Build & Pick<Candidate, 'does'>> {
    const { strategy } = settings.factory;
    const { code } = specification;
    const match = code || strategy === 'llm' ? undefined : matchTemplate(specification);
    const template: Candidate | undefined = match && { ...match, origin: 'template' };
    const writer = !code && strategy !== 'template' && (await this.#hasModel(scope)) ? scope : undefined;

    let candidate: Candidate | undefined = code ? { code, origin: 'supplied' } : template;
    if (writer && !match?.isExact) candidate = await this.#generator.write(specification, settings, writer, template);
    if (!candidate)
      throw new ValidationError('No template fits this requirement, and no model may write it. Give its code.');
    for (let repairs = 0; ; repairs++) {
      try {
        return await this.#check(candidate, specification, settings, scope?.signal ?? new AbortController().signal);
      } catch (error) {
        if (!(error instanceof ValidationError)) throw error;
        if (!writer || repairs === MAX_REPAIRS)
          throw new ValidationError(`${specification.name} was not registered. ${messageOf(error)}`);
        candidate = await this.#generator.write(specification, settings, writer, candidate, error.message);
      }
    }
  }

  async #check(
    candidate: Candidate,
    specification: Specification,
    settings: Settings,
    signal: AbortSignal,
  ): Promise<Build & Pick<Candidate, 'does'>> {
    const { code, origin, does } = candidate;
    const { inputSchema, expectedOutput } = specification;
    const script = parse(ScriptTool.strip(), { ...specification, code });
    checkCodeSize(code, settings.sandbox);
    analyzeCode(script);
    const samples = Array.from({ length: settings.factory.testCases }, (_, index) => ({
      input: sampleInput(inputSchema, index + 1),
    }));
    const tests = specification.tests?.length ? specification.tests : (candidate.tests ?? samples);
    if (settings.factory.runTests) await validateTool(script, tests, specification, settings.sandbox.timeoutMs, signal);
    return { script, tests, expectedOutput, origin, does };
  }

  async #hasModel(scope?: Scope): Promise<boolean> {
    return scope !== undefined && (await this.model.isSetUp(scope));
  }
}
