import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import type { RunEvent } from '../shared/events.ts';
import { type Answer, CHOICES, type Choice, describeQuestion, type Question } from '../shared/questions.ts';
import type { Link } from './bridge/link.ts';
import type { BrowserFlags } from './flags.ts';
import { say } from './terminal.ts';

const WORDS: Record<Exclude<Choice, 'reply'>, string> = {
  task: 'for this task',
  always: 'always',
  any: 'read any site for this task',
  deny: 'no',
  never: 'never',
  allow: 'yes',
  once: 'once',
  done: 'done',
  happened: 'it happened',
  again: 'do it again',
  stop: 'stop',
};

export function whereToAnswer(question: Question): string {
  return `Waiting for an answer in Errand's side panel (press its toolbar button): ${describeQuestion(question)}`;
}

/** Says which flag would have answered, or that none can. */
export function nobodyCanAnswer(question: Question): Answer {
  if (question.kind === 'commit') return { choice: 'nobody', text: 'Start errand with --yes to confirm such steps.' };
  if (question.kind !== 'sites' && question.kind !== 'carry') return { choice: 'nobody' };
  const sites = question.kind === 'sites' ? question.sites : [question.site, ...question.from];
  return { choice: 'nobody', text: `Start errand with ${sites.map((site) => `--allow ${site}`).join(' ')}.` };
}

async function readLine(prompt: string, isSecret: boolean, signal: AbortSignal): Promise<string> {
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  // In raw mode, Ctrl-C is a key.
  reader.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'));
  const ended = new Promise<never>((_, reject) => reader.once('close', () => reject(new Error('No more input.'))));
  if (isSecret) process.stderr.write(prompt);
  try {
    return await Promise.race([reader.question(prompt, { signal }), ended]);
  } finally {
    reader.close();
    if (isSecret) process.stderr.write('\n');
  }
}

async function askInTerminal(question: Question, signal: AbortSignal): Promise<Answer> {
  say(describeQuestion(question));
  if (question.kind === 'text' || question.kind === 'secret') {
    if (question.kind === 'text' && question.options.length > 0) say(`For example: ${question.options.join(' / ')}`);
    const text = await readLine('> ', question.kind === 'secret', signal);
    return text ? { choice: 'reply', text } : { choice: 'deny' };
  }
  const choices = CHOICES[question.kind];
  const menu = choices.map((choice, index) => `[${index + 1}] ${WORDS[choice]}`).join('  ');
  for (;;) {
    const typed = (await readLine(`${menu} > `, false, signal)).trim().toLowerCase();
    const isYes = /^y(?:es)?$/.test(typed) && question.kind !== 'unknown';
    const choice = choices.find(
      (other, index) =>
        typed === String(index + 1) || (isYes && index === 0) || (other === 'deny' && /^no?$/.test(typed)),
    );
    if (choice) return { choice };
  }
}

/** Puts a run's questions to the person at the terminal. One that the panel answers first is withdrawn. */
export class TerminalQuestions {
  readonly #flags: BrowserFlags;
  readonly #open = new Map<string, AbortController>();
  /** Parallel branches can ask at once, and a terminal takes one question at a time. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(flags: BrowserFlags) {
    this.#flags = flags;
  }

  onEvent(event: RunEvent, link: Link): void {
    if (event.type === 'answered') this.#open.get(event.questionId)?.abort();
    if (event.type !== 'question') return;
    const { runId, questionId, question } = event;
    const hasTerminal = process.stdin.isTTY && process.stderr.isTTY;
    if (this.#flags.attach && !(hasTerminal && question.kind === 'text')) {
      say(whereToAnswer(question));
      return;
    }
    const withdrawal = new AbortController();
    this.#open.set(questionId, withdrawal);
    const { signal } = withdrawal;
    const canAsk = hasTerminal && (question.kind !== 'handover' || link.hasWindow);
    const asking = canAsk ? this.#turn.then(() => askInTerminal(question, signal)) : Promise.reject();
    this.#turn = asking
      .catch(() => nobodyCanAnswer(question))
      .then((answer) => (signal.aborted ? undefined : link.api.answer({ runId, questionId, answer })))
      // A lost connection is reported by the task itself.
      .catch(() => {});
  }

  close(): void {
    for (const withdrawal of this.#open.values()) withdrawal.abort();
  }
}
