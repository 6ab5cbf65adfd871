import JSON5 from 'json5';
import { z } from 'zod';
import { ToolTest, type ToolVersion } from '../../shared/made-tools.ts';
import type { Settings } from '../../shared/settings.ts';
import type { ModelAsker } from '../agent/ask-model.ts';
import type { Scope } from '../tools/tool.ts';
import type { ToolService } from '../tools/tool-service.ts';
import type { Specification } from './requirement-analyzer.ts';

export interface Candidate {
  code: string;
  /** Those that came with the code. */
  tests?: ToolTest[];
  origin: ToolVersion['origin'];
  /** What a template does. */
  does?: string;
}

function fenced(reply: string, language: RegExp): string | undefined {
  const blocks = [...reply.matchAll(/^```(\w*)[^\n]*\n([\s\S]*?)\n```\s*$/gm)];
  return blocks.find(([, name = '']) => language.test(name))?.[2];
}

function readTests(reply: string): ToolTest[] | undefined {
  try {
    return z
      .array(ToolTest)
      .min(1)
      .parse(JSON5.parse(fenced(reply, /^json$/) ?? ''));
  } catch {
    return undefined;
  }
}

/** Has the run's model write a tool, or change one that is not right yet. */
export class CodeGenerator {
  constructor(
    private readonly model: ModelAsker,
    private readonly tools: ToolService,
  ) {}

  /** `start` is a template that comes close, or the last attempt and why it failed. */
  async write(
    specification: Specification,
    settings: Settings,
    scope: Scope,
    start?: Candidate,
    failure?: string,
  ): Promise<Candidate> {
    const {
      name,
      description,
      inputSchema,
      expectedOutput,
      declaredTools,
      sites = [],
      tests,
      constraints,
    } = specification;
    const reach = declaredTools.map((tool) => {
      const { parameters } = this.tools.listingOf(tool);
      return `await tools.${tool.name}(args): ${tool.description} args: ${JSON.stringify(parameters)}`;
    });
    const apis = (constraints?.allowedAPIs ?? settings.sandbox.allowedAPIs).filter(
      (api) => api !== 'fetch' || sites.length > 0,
    );
    const prompt = [
      `Write the tool ${name}: ${description}`,
      `Its input fits ${JSON.stringify(inputSchema)}. It returns ${expectedOutput}.`,
      `Define function run(input), which may be async, in under ${settings.sandbox.codeBytes} bytes of plain ES2023.`,
      `There is no DOM, URL, Intl, timer or module. You may use ${apis.join(', ')}. Throw an Error on input that you cannot handle.`,
      sites.length > 0 && `fetch reaches only ${sites.join(', ')}.`,
      reach.length > 0 &&
        `It can call these, which return text or a value, and throw when they fail:\n${reach.join('\n')}`,
      start &&
        `${failure ? 'Your last attempt' : 'Start from this code, changing what the description needs'}:\n\`\`\`js\n${start.code}\n\`\`\``,
      failure && `It was refused: ${failure}`,
      tests
        ? `It must pass: ${JSON.stringify(tests)}\nReply with one \`\`\`js block.`
        : `Reply with one \`\`\`js block, then one \`\`\`json block of ${settings.factory.testCases} tests: [{"input", "output"}].`,
      !tests &&
        reach.length + sites.length > 0 &&
        'Give each test "stubs": {"TOOL or fetch": [its answers, in order]}.',
    ];
    const reply = String(await this.model.ask(scope, prompt.filter(Boolean).join('\n')));
    return {
      code: (fenced(reply, /^(?:js|javascript|)$/) ?? reply).trim(),
      tests: readTests(reply) ?? (start?.origin === 'template' ? undefined : start?.tests),
      origin: !start || start.origin === 'llm' ? 'llm' : 'hybrid',
    };
  }
}
