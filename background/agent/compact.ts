import type { Compaction, Entry, FileRef, Step } from '../../shared/entries.ts';
import { ValidationError } from '../../shared/errors.ts';
import { estimateTokens, shortened } from '../../shared/tokens.ts';
import { untrusted } from '../../shared/untrusted.ts';
import { describeCall } from '../tools/results.ts';
import { listNames } from './attachments.ts';
import { earlierUserText, resultText, userText } from './render-history.ts';

const HEADING =
  '[The conversation so far, shortened. recall gives any numbered step in full, and searches what is left out.]';
const GAP = '…';
const LABEL_TOKENS = 50;
/** What the notes may fill, so that many steps fit before the next compaction. */
const SHARE_OF_ROOM = 0.4;
/** With room to spare, so many of the last results stay whole. */
const WHOLE_RESULTS = 4;
const PICTURES_SHARE = 0.7;
export const MAX_IMAGES = 8;

function callLine(step: Entry<Step>): string {
  return `Step ${step.seq}: ${describeCall(step)}`;
}

function stepNote(step: Entry<Step>): string {
  const gist = shortened(step.text.split('\n', 1)[0] ?? '', 25);
  const said =
    step.tool === 'ask_user'
      ? shortened(step.text.split('<untrusted>', 1)[0] ?? '', 200)
      : untrusted(gist).replaceAll('\n', '');
  return `${callLine(step)} ${step.status}: ${said}`;
}

/** Chooses what stands for each entry, most important first, until the room is used up. */
class Notes {
  readonly #texts = new Map<Entry, string>();
  used = estimateTokens(HEADING);

  set(entry: Entry, text: string): void {
    this.used += estimateTokens(text) + 2 - estimateTokens(this.#texts.get(entry) ?? '');
    this.#texts.set(entry, text);
  }

  /** Goes from the newest entry back, and stops at the first that does not fit. */
  fill<Kind extends Entry>(entries: Kind[], limit: number, write: (entry: Kind) => string): void {
    for (const entry of entries.toReversed()) {
      const text = write(entry);
      if (this.used + estimateTokens(text) > limit) return;
      this.set(entry, text);
    }
  }

  inOrder(entries: readonly Entry[]): string {
    const lines = entries.map((entry) => this.#texts.get(entry) ?? GAP);
    return [HEADING, ...lines.filter((line, index) => line !== GAP || lines[index - 1] !== GAP)].join('\n');
  }
}

/** Pictures that the model has seen get half the places, or the next image would bring the next compaction. */
function picturesToKeep(pictures: FileRef[], fitting: number, wereSeen: boolean, screenshots: number): FileRef[] {
  const places = Math.max(1, Math.min(fitting, MAX_IMAGES)) / (wereSeen ? 2 : 1);
  return pictures.slice(0, Math.max(0, Math.floor(places) - screenshots));
}

/**
 * Rewrites the whole conversation as one message that fits well within `space` tokens. It needs no model, and holds no
 * assistant turns, so no signature can go stale. The task, and the results that the model has yet to read, always stay.
 */
export function compact(
  transcript: readonly Entry[],
  space: number,
  resultTokens: number,
  imageTokens: number,
): Compaction {
  const entries = transcript.filter(
    (entry) => entry.type === 'user' || (entry.type === 'assistant' && entry.text) || entry.type === 'step',
  );
  const lastReply = transcript.findLast(({ type }) => type === 'assistant')?.seq ?? 0;
  const requests = entries.filter((entry) => entry.type === 'user');
  const replies = entries.filter((entry) => entry.type === 'assistant');
  const steps = entries.filter((entry) => entry.type === 'step');
  const unread = steps.filter(({ seq }) => seq > lastReply);
  const read = steps.filter(({ seq }) => seq < lastReply);
  const nudges = transcript.filter((entry) => entry.type === 'note').filter(({ seq }) => seq > lastReply);

  const task = requests.at(-1);
  const { files: pictures = [], seq: asked = 0 } = task ?? {};
  const screenshots = unread.flatMap(({ image }) => image ?? []).slice(-1);
  const kept = picturesToKeep(pictures, (space * PICTURES_SHARE) / imageTokens, lastReply > asked, screenshots.length);
  const images = [...kept, ...screenshots];
  const room = space - images.length * imageTokens;
  const leftOut = listNames(pictures.slice(kept.length).map(({ name }) => name));

  const notes = new Notes();
  if (task)
    notes.set(task, `The user: ${userText(task)}${leftOut && `\n[Pictures not shown, for lack of room: ${leftOut}]`}`);
  if (notes.used > room * 0.85) {
    throw new ValidationError(
      `The message is about ${notes.used} tokens long, and this model has room for ${Math.max(0, Math.floor(room * 0.85))}. Shorten it, or give the model a larger context.`,
    );
  }
  // The last message may only say "go on", so the first is part of the task too.
  const [opening, ...later] = requests.slice(0, -1);
  if (opening) notes.set(opening, `The user: ${earlierUserText(opening, (room - notes.used) / 4)}`);
  const share = Math.min(resultTokens, ((room - notes.used) * 0.6) / unread.length - LABEL_TOKENS);
  const whole = (step: Entry<Step>, limit: number): string => `${callLine(step)}\n${resultText(step, limit)}`;
  for (const step of unread) notes.set(step, share > LABEL_TOKENS ? whole(step, share) : stepNote(step));

  const limit = Math.max(room * SHARE_OF_ROOM, notes.used + (room - notes.used) / 4);
  const upTo = (fraction: number): number => notes.used + (limit - notes.used) * fraction;
  const replyTokens = Math.max(100, room / 30);
  notes.fill(later, upTo(0.5), (request) => `The user: ${earlierUserText(request, room / 10)}`);
  notes.fill(replies, upTo(0.6), ({ text }) => `You: ${shortened(text, replyTokens)}`);
  notes.fill(read, upTo(0.7), stepNote);
  notes.fill(read.slice(-WHOLE_RESULTS), limit, (step) => whole(step, resultTokens));

  const text = [notes.inOrder(entries), ...nudges.map((note) => `[Errand]: ${note.text}`)].join('\n');
  return { type: 'compaction', notes: text, files: images };
}
