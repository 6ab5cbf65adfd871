import { z } from 'zod';
import type { TaskRequest } from '../../shared/client-api.ts';
import type { Ending, Outcome } from '../../shared/entries.ts';
import { NeedsUserError, ValidationError } from '../../shared/errors.ts';
import { baseUrlOf } from '../../shared/models.ts';
import { ModelConfig } from '../../shared/settings.ts';
import type { Converse } from '../agent/converse.ts';
import { chosenModel } from '../models/catalog.ts';
import type { Run } from '../runs/run.ts';
import { errorOf } from '../tools/results.ts';
import { defineTool, type Scope, type Tool } from '../tools/tool.ts';

/** The profile's model, with the client's flags on top. Flags that name another server inherit nothing. */
export async function modelFor(flags: TaskRequest['model']): Promise<ModelConfig> {
  const chosen = await chosenModel();
  const isSameServer = !flags.baseUrl && (!flags.provider || flags.provider === chosen?.provider);
  const { contextTokens: _, vision: __, price: ___, ...server } = chosen ?? {};
  const inherited = flags.model ? server : chosen;
  const model = ModelConfig.safeParse({ ...(isSameServer ? inherited : { provider: 'openai-compatible' }), ...flags });
  if (!model.success) {
    throw new ValidationError('No model is set up. Pass --provider and --model, or choose one in the side panel.');
  }
  if (model.data.provider !== 'chrome' && !baseUrlOf(model.data)) {
    throw new ValidationError("Pass the model server's http or https address with --base-url.");
  }
  return model.data;
}

/** Most tools and workflows need no model, so having none is no error yet. */
export async function optionalModelFor(flags: TaskRequest['model']): Promise<ModelConfig | undefined> {
  return Object.keys(flags).length > 0 ? modelFor(flags) : undefined;
}

/** Does a client's work as a run. Bad input rejects as well as failing the run, so that the client can tell the two apart. */
export async function performFor(run: Run, work: () => Promise<Outcome>): Promise<Omit<Ending, 'type'>> {
  const working = work();
  const outcome = await run.perform(() => working);
  await working.catch((error: unknown) => {
    if (error instanceof ValidationError) throw error;
  });
  return { ...outcome, usage: run.usage, ms: Date.now() - run.record.startedAt };
}

interface ClientTask extends Pick<TaskRequest, 'text' | 'url' | 'maxLoops'> {
  /** A browser that was opened for the task should show it. The everyday one keeps the user's tab in front. */
  isShown?: boolean;
}

export async function performTask(
  converse: Converse,
  scope: Scope,
  { text, url, maxLoops, isShown }: ClientTask,
): Promise<Outcome> {
  const { tabs } = scope.run;
  if (url) {
    const step = await scope.execute('navigate_page', { url });
    if (step.status !== 'done') throw errorOf(step);
    if (isShown && tabs.current) await chrome.tabs.update(tabs.current, { active: true });
  }
  const includePageContext = tabs.current !== undefined;
  return converse(scope, { text, maxLoops, includePageContext, enableBrowserControl: true });
}

/** Only clients are offered it. The agent works within the client's run, with its tabs and grants. */
export function runTaskTool(converse: Converse, maxLoops: () => number | undefined): Tool {
  return defineTool({
    name: 'run_task',
    description:
      "Hand a whole task to Errand's own agent and get its answer. It starts at url, or on your current page.",
    effect: 'write',
    // Each of its steps is permitted and journalled by itself.
    dispatches: true,
    timeoutMs: Infinity,
    schema: z.strictObject({ task: z.string().trim().min(1), url: z.string().optional() }),
    async handler({ task, url }, context) {
      const { status, text } = await performTask(converse, context, { text: task, url, maxLoops: maxLoops() });
      if (status !== 'done') throw status === 'needs_user' ? new NeedsUserError(text) : new Error(text);
      return { text };
    },
  });
}
