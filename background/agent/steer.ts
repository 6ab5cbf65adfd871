import type { ChatOptions } from '../../shared/chat-options.ts';
import { ValidationError } from '../../shared/errors.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import type { Scope } from '../tools/tool.ts';
import { readAttachments } from './attachments.ts';
import { readMentioned } from './mentions.ts';
import type { Steering } from './steering.ts';
import { type Said, userMessage } from './user-message.ts';

/** Gives a running task a new message from the user, and the sites that it names. */
export async function steer(
  scope: Scope,
  runs: RunRegistry,
  steering: Steering,
  said: Said,
  named: string[],
): Promise<void> {
  const { run } = scope;
  const { questions = [] } = runs.live.find(({ runId }) => runId === run.id) ?? {};
  // It may be the secret itself, typed into the wrong box.
  if (questions.some(({ question }) => question.kind === 'secret'))
    throw new ValidationError(chrome.i18n.getMessage('answerSecretFirst'));
  const options = run.record.chat as ChatOptions;
  const writing = steering.inTurn(async () => {
    run.grants.sites = [...new Set([...run.grants.sites, ...named])];
    await run.save();
    return run.append(await userMessage(run, said, options));
  });
  steering.interrupt(async (transcript) => {
    transcript.entries.push(await writing);
    await readMentioned(scope, runs, transcript);
    await readAttachments(scope, transcript, options);
  });
  // A card that waits was asked for the old plan.
  for (const { questionId, question } of questions) {
    if (question.kind !== 'handover' && question.kind !== 'unknown') run.answer(questionId, { choice: 'deny' });
  }
  await writing;
}
