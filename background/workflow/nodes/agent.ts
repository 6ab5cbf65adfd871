import { z } from 'zod';
import { NeedsUserError } from '../../../shared/errors.ts';
import { type CallOptions, defineTool, type Scope, type Tool } from '../../tools/tool.ts';
import { callOnce } from '../call-once.ts';
import type { NodeExecutor, Services } from '../execution.ts';

/** The chat loop as one call, so that it counts as sent as soon as any of its steps is. */
export function agentTool({ converse }: Services, maxLoops?: number, reviewCommit?: CallOptions['reviewCommit']): Tool {
  return defineTool({
    name: 'agent',
    description: 'An AGENT node.',
    effect: 'write',
    dispatches: true,
    timeoutMs: Infinity,
    schema: z.object({ goal: z.string() }),
    async handler({ goal }, context) {
      const task = { text: goal, maxLoops, includePageContext: true, enableBrowserControl: true };
      const execute: Scope['execute'] = (tool, args, options) =>
        context.execute(tool, args, { ...options, reviewCommit });
      const { status, text } = await converse({ ...context, execute }, task);
      if (status !== 'done') throw status === 'needs_user' ? new NeedsUserError(text) : new Error(text);
      // A fingerprint says that the page may have changed.
      return { text, fingerprint: '' };
    },
  });
}

export const executeAgent: NodeExecutor<'AGENT'> = async ({ config }, execution) => {
  const input = { goal: execution.variables.resolveText(config.goal, 'goal') };
  return { input, output: await callOnce(execution, agentTool(execution.services, config.maxLoops), input) };
};
