import type { ToolListing } from '../../shared/client-api.ts';
import type { Entry, EntryBody } from '../../shared/entries.ts';
import { withKind } from '../../shared/errors.ts';
import type { ModelReport } from '../../shared/models.ts';
import type { ModelChoice } from '../../shared/settings.ts';
import type { SessionManager } from '../models/session-manager.ts';
import { type Interpretation, interpretReply } from './interpret-reply.ts';
import { blockInstructions } from './preamble.ts';
import { renderHistory } from './render-history.ts';

const TIMEOUT_MS = 180_000;
const PING: ToolListing = {
  name: 'ping',
  description: 'Tests the connection.',
  effect: 'read',
  parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
};

/** A real round trip, as the loop makes it: the model calls a tool, and takes the result. */
export async function testModel(sessions: SessionManager, choice: ModelChoice): Promise<ModelReport> {
  const startedAt = Date.now();
  const session = await sessions.open(choice, 'test', true);
  const { abilities, key } = session;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const entries: Entry[] = [];
  const add = (body: EntryBody): number => entries.push({ ...body, conversationId: '', runId: '', seq: 0, at: 0 });

  async function ask(): Promise<Interpretation> {
    const reply = await session.send(
      async () => {
        const nativeCalls = abilities.toolCalls === 'native';
        const history = renderHistory(entries, { key, nativeCalls, vision: false, resultTokens: Infinity });
        const content = nativeCalls ? 'Use your tools when asked to.' : blockInstructions([PING]);
        return { prompt: [{ role: 'system', content }, ...history], tools: nativeCalls ? [PING] : [] };
      },
      { signal },
    );
    return interpretReply(reply, new Set([PING.name]), []);
  }

  add({ type: 'user', text: 'Call ping with the text "hello", then say what it returned.', files: [] });
  let reply = await ask();
  // Some servers take tools and never show them to the model.
  if (reply.calls.length === 0 && session.fallBackToBlocks()) reply = await ask();
  const { text, reasoning, calls, fields } = reply;
  if (!calls.some(({ tool }) => tool === PING.name)) {
    const finding = 'The model answered but did not call the test tool, so it can chat but not act.';
    throw withKind('cannotAct', new Error(`${finding} Choose a more capable one.`));
  }
  add({ type: 'assistant', text, reasoning, calls, files: [], providerFields: { model: key, fields } });
  for (const { id: callId, tool, args } of calls) {
    add({
      type: 'step',
      tool,
      args,
      callId,
      effect: 'read',
      status: 'done',
      sent: false,
      commit: false,
      text: 'pong',
      ms: 0,
    });
  }
  await ask();
  session.rememberToolCalls();
  const { toolCalls, vision } = abilities;
  return { toolCalls, vision, contextTokens: session.contextTokens, ms: Date.now() - startedAt };
}
