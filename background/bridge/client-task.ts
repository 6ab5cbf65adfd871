import type { TaskRequest } from '../../shared/client-api.ts';
import type { Outcome } from '../../shared/entries.ts';
import { ValidationError } from '../../shared/errors.ts';
import { baseUrlOf } from '../../shared/models.ts';
import { ModelConfig } from '../../shared/settings.ts';
import type { ChatService } from '../agent/chat-service.ts';
import { chosenModel } from '../models/catalog.ts';
import type { Run } from '../runs/run.ts';
import { errorOf } from '../tools/results.ts';
import type { ToolService } from '../tools/tool-service.ts';
import type { Pairings } from './pairings.ts';

/** The profile's model, with the client's flags on top. Flags that name another server inherit nothing. */
export async function modelFor(flags: TaskRequest['model']): Promise<ModelConfig> {
  const chosen = await chosenModel();
  const isSameServer = !flags.baseUrl && (!flags.provider || flags.provider === chosen?.provider);
  const { contextTokens: _, vision: __, ...server } = chosen ?? {};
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

/** A tab has one owner at a time. */
export function moveTabs(from: Run, to: Run): void {
  to.tabs.owned.push(...from.tabs.owned.splice(0));
  to.tabs.current = from.tabs.current ?? to.tabs.current;
  from.tabs.current = undefined;
}

export function performTask(
  run: Run,
  { text, url, apiKey, maxLoops }: TaskRequest,
  model: ModelConfig,
  { chat, tools, pairings }: { chat: ChatService; tools: ToolService; pairings?: Pairings },
): Promise<Outcome> {
  run.useModel({ model, apiKey });
  return run.perform(async () => {
    if (url) {
      const step = await tools.execute('navigate_page', { url }, { run });
      if (step.status !== 'done') throw errorOf(step);
      // A browser that was opened for the task should show it. The everyday one keeps the user's tab in front.
      if (!pairings && run.tabs.current) await chrome.tabs.update(run.tabs.current, { active: true });
    }
    const includePageContext = run.tabs.current !== undefined;
    return chat.converse(tools.scopeOf(run), { text, maxLoops, includePageContext, enableBrowserControl: true });
  });
}
