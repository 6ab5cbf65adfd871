import { abortable } from '../../shared/abort.ts';
import type { ChatOptions } from '../../shared/chat-options.ts';
import type { Outcome } from '../../shared/entries.ts';
import type { SessionManager } from '../models/session-manager.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import type { HistoryManager } from '../storage/history-manager.ts';
import { storedSettings } from '../storage/settings.ts';
import type { Scope } from '../tools/tool.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { readAttachments } from './attachments.ts';
import { settleInterruptedSteps } from './interrupted.ts';
import { readMentioned } from './mentions.ts';
import { PromptHandler } from './prompt-handler.ts';
import { Steering } from './steering.ts';
import { Transcript } from './transcript.ts';
import type { Said } from './user-message.ts';

/** Without `text`, it goes on from where the conversation stands. */
export interface Task extends ChatOptions, Partial<Said> {
  maxLoops?: number;
}

/** Does a task within a run, and leaves the run going. Inside a step, the model starts with no history. */
export type Converse = (scope: Scope, task: Task, steering?: Steering) => Promise<Outcome>;

/** The agent, as chats, clients and AGENT nodes all use it. */
export function converser(
  runs: RunRegistry,
  history: HistoryManager,
  sessions: SessionManager,
  tools: ToolService,
): Converse {
  return async (scope, task, steering = new Steering()) => {
    const { run, signal, seq } = scope;
    const { text } = task;
    const stored = seq === undefined ? await history.read(run.conversationId) : [];
    const transcript = new Transcript(
      scope,
      stored.filter(({ parent }) => parent === undefined),
    );
    const last = transcript.entries.findLast(({ type }) => type !== 'end');
    if (text !== undefined) {
      await transcript.appendUserMessage({ ...task, text }, task);
    } else if (last?.type === 'assistant' && last.calls.length === 0) {
      await transcript.append({ type: 'note', text: 'Go on with the task.' });
    }
    steering.interrupt(() => readMentioned(scope, runs, transcript));
    steering.interrupt(() => readAttachments(scope, transcript, task));
    steering.begin();
    await settleInterruptedSteps(run, transcript);
    const opening = Promise.all([sessions.open(run.modelChoice, run.conversationId), tools.ready]);
    const [session] = await abortable(opening, signal);
    const { budget } = run;
    try {
      const handler = new PromptHandler(scope, transcript, session, tools, task, steering);
      return await handler.handle(task.maxLoops ?? (await storedSettings.get()).maxLoops);
    } finally {
      run.budget = budget;
    }
  };
}
