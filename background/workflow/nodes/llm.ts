import { z } from 'zod';
import { outputOf } from '../../tools/results.ts';
import { defineTool } from '../../tools/tool.ts';
import { callOnce } from '../call-once.ts';
import type { NodeExecutor } from '../execution.ts';

export const executeLlm: NodeExecutor<'LLM'> = async ({ config }, execution) => {
  const input = { prompt: execution.variables.resolveText(config.prompt, 'prompt') };
  const tool = defineTool({
    name: 'llm',
    description: 'An LLM node.',
    effect: 'read',
    timeoutMs: Infinity,
    schema: z.object({ prompt: z.string() }),
    handler: async ({ prompt }, context) =>
      outputOf(await execution.services.model.ask(context, prompt, config.outputSchema)),
  });
  return { input, output: await callOnce(execution, tool, input) };
};
