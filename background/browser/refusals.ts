// A site's refusal often holds the very words of its consent: "Not saved", or "Ada already exists".

const REFUSAL =
  /\b(?:not (?:yet |been? )?(?:\w+ed|sent|done|complete|successful|valid|available)|(?:is|was|were|could|did) ?n[o'’]t|can(?: ?no|['’])t|un(?:saved|sent|successful|able)|incomplete|already|invalid|error|failed|sorry|rejected)\b|失败|错误|无法|不能|未成功|不成功|已存在/giu;
/** A table's cell is a sentence too, so that one column's "Not paid" says nothing of the others. */
const SENTENCE = /(?:[^\n\t|.!?。]|[.!?](?=\S))+/g;

export const refusalsIn = (text: string): string[] => text.toLowerCase().match(REFUSAL) ?? [];

/** The text less its sentences that refuse. `excused` are such words that the user, or the check, has too. */
export function withoutRefusals(text: string, excused: string[]): string {
  return text.replace(SENTENCE, (sentence) =>
    refusalsIn(sentence).every((words) => excused.includes(words)) ? sentence : '…',
  );
}
