// Answers a question from a document of any length: quotes are gathered chunk by chunk, and the answer is made of them.
import { messageOf, ValidationError } from '../../../shared/errors.ts';
import { shortened } from '../../../shared/tokens.ts';
import { untrusted } from '../../../shared/untrusted.ts';
import type { CallContext, Scope, ToolOutput } from '../../tools/tool.ts';
import { fits, paginate } from '../fit.ts';
import { defuse } from '../uids.ts';
import type { Document, Passage } from './document.ts';

export const ANSWER_MS = 60 * 60_000;
/** The rest of the context is for the question and the reply. */
const CHUNK_SHARE = 0.5;
const LARGEST_CHUNK = 30_000;
const QUOTE_TOKENS = 200;

/** The run's model, which the layer above passes in. */
export interface Reader {
  isSetUp(scope: Scope): Promise<boolean>;
  contextTokens(scope: Scope): Promise<number>;
  ask(scope: Scope, question: string): Promise<unknown>;
}

interface Citation extends Passage {
  /** The words are in the document as they stand. Otherwise they are the model's own. */
  isVerbatim: boolean;
}

const squeeze = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
const joined = (lines: { text: string }[]): string => lines.map(({ text }) => text).join('\n');

/** The place comes from finding the words, so the model cannot make one up. */
function citationsIn(reply: string, chunk: Passage[]): Citation[] {
  const texts = chunk.map(({ text }) => squeeze(text));
  const whole = texts.join('');
  const span = [...new Set([chunk[0]?.place, chunk.at(-1)?.place])].join(' to ');
  const lines = reply.split('\n').map((line) => line.replace(/^\s*(?:[-*•>]|\d+[.)])\s+/, '').trim());
  return lines
    .filter((line) => !['', 'none'].includes(squeeze(line)))
    .map((line) => {
      let offset = whole.indexOf(squeeze(line));
      const isVerbatim = offset >= 0;
      const holder = texts.findIndex(({ length }) => {
        offset -= length;
        return offset < 0;
      });
      return { text: shortened(line, QUOTE_TOKENS), place: (isVerbatim && chunk[holder]?.place) || span, isVerbatim };
    });
}

function lineOf({ text, place, isVerbatim }: Citation): { text: string } {
  return { text: isVerbatim ? `(${place}) ${JSON.stringify(text)}` : `(${place}, not a quote) ${text}` };
}

export async function answerFrom(
  document: Document,
  question: string,
  reader: Reader,
  context: CallContext,
): Promise<ToolOutput> {
  if (!(await reader.isSetUp(context)))
    throw new ValidationError(
      'A question needs a model, and none is set up. Leave it out, and read with part 1, 2 and so on.',
    );
  const room = Math.min(LARGEST_CHUNK, Math.floor((await reader.contextTokens(context)) * CHUNK_SHARE));
  const ask = async (lines: { text: string }[], task: string): Promise<string> =>
    String(await reader.ask(context, `${untrusted(joined(lines))}\nQuestion: ${question}\n${task}`));

  const chunks = paginate(document.passages, room).filter((chunk) => joined(chunk).trim());
  if (chunks.length === 0) throw new ValidationError(`There is no text to answer from. ${document.gaps ?? ''}`.trim());
  const citations: Citation[] = [];
  const missed: string[] = [];
  for (const [index, chunk] of chunks.entries()) {
    const task =
      'Copy, word for word and one per line, the sentences above that help to answer it. If none does, write NONE.';
    try {
      citations.push(...citationsIn(await ask(chunk, task), chunk));
    } catch (error) {
      if (context.signal.aborted || index === 0) throw error;
      missed.push(`${chunk[0]?.place} to ${chunk.at(-1)?.place} (${shortened(messageOf(error), 40)})`);
      if (missed.length < 3) continue;
      missed.push('all that follows');
      break;
    }
  }

  let notes = citations.map(lineOf);
  while (!fits(notes, room)) {
    const groups = paginate(notes, room);
    notes = [];
    for (const group of groups) {
      const summary = await ask(
        group,
        'Shorten these notes to what answers it. Keep the place in brackets with each fact.',
      );
      notes.push({ text: shortened(summary, room / 3) });
    }
  }
  const answer =
    notes.length > 0
      ? await ask(notes, 'Answer from these notes alone, briefly, giving the place in brackets after each fact.')
      : 'Nothing that was read answers the question.';
  const coverage =
    missed.length > 0
      ? `Read only part of ${document.extent}. Not read: ${missed.join('; ')}.`
      : `Read all of ${document.extent}, in ${chunks.length} ${chunks.length === 1 ? 'chunk' : 'chunks'}.`;
  const [shown = []] = paginate(citations.map(lineOf), context.run.budget.pageTokens / 2);
  const more = citations.length > shown.length && `(${citations.length - shown.length} more)`;
  const text = [
    document.heading,
    answer,
    coverage,
    document.gaps,
    shown.length > 0 && `Sources:\n${joined(shown)}`,
    more,
  ];
  return {
    text: defuse(text.filter(Boolean).join('\n')),
    data: { answer, citations, complete: missed.length === 0 && !document.gaps },
  };
}
