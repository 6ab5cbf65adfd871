import { ToolRequirement } from '../../shared/made-tools.ts';
import { storedSettings } from '../storage/settings.ts';
import { defineTool, type Tool } from '../tools/tool.ts';
import type { ToolFactory } from './tool-factory.ts';

export function createTool(factory: ToolFactory): Tool {
  return defineTool({
    name: 'create_tool',
    description:
      'Make and test a tool, then call it by its name: for work on data, or the same steps on many pages in one call. ' +
      'code defines function run(input), may be async, and may await tools.NAME(args) for its tools and fetch for its sites. ' +
      'Without code, it is written for you. expectedOutput is a type such as {n: number}. ' +
      'In tests, tools and fetch are stubs: {"NAME": [answers]}.',
    effect: 'idempotent',
    onDemand: true,
    dispatches: true,
    // The model may be asked four times, and has a limit of its own.
    timeoutMs: Infinity,
    schema: ToolRequirement,
    async handler(requirement, context) {
      const { tool, tests, does } = await factory.synthesize(requirement, context);
      const exact = tests.filter(({ output }) => output !== undefined).length;
      const passed =
        exact > 0 ? `passed ${tests.length} tests` : `ran on ${tests.length} sample inputs, with no output to compare`;
      const tested = (await storedSettings.get()).factory.runTests ? passed : 'was not tested, as tests are turned off';
      const text = `${tool.name} (version ${tool.version}) ${tested}.${does ? ` It ${does}.` : ''} Call it by its name.`;
      return { text, data: { loaded: [tool.name] } };
    },
  });
}
