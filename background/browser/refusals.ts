// A site's refusal often holds the very words of its consent: "Not saved", or "Ada already exists".

const REFUSAL =
  /\b(?:not (?:yet |been? )?(?:\w+ed|sent|done|complete|successful|valid|available)|(?:is|was|were|could|did) ?n[o'’]t|can(?: ?no|['’])t|un(?:saved|sent|successful|able)|incomplete|already|invalid|error|failed|sorry|rejected|is taken(?! \w))\b|失败|错误|无法|不能|未成功|不成功|已存在/giu;
/** Good news can hold these too, as in "Thank you, it must be collected today". From a silent site they are bad news. */
const COMPLAINT =
  /\b(?:not (?:found|possible)|refused|denied|declined|duplicate|is (?:required|in use)|must be|too (?:many|long|short)|try again)\b|无效|重试/giu;
/** A table's cell is a sentence too, so that one column's "Not paid" says nothing of the others. */
const SENTENCE = /(?:[^\n\t|.!?。]|[.!?](?=\S))+/g;

export const refusalsIn = (text: string): string[] => text.toLowerCase().match(REFUSAL) ?? [];

/** The words that refuse, and those that only may. */
export const complaintsIn = (text: string): string[] => [
  ...refusalsIn(text),
  ...(text.toLowerCase().match(COMPLAINT) ?? []),
];

export function complainingSentences(text: string): string[] {
  return (text.match(SENTENCE) ?? []).filter((sentence) => complaintsIn(sentence).length > 0).map((one) => one.trim());
}

/** The text less its sentences that refuse. `excused` are such words that the user, or the check, has too. */
export function withoutRefusals(text: string, excused: string[]): string {
  return text.replace(SENTENCE, (sentence) =>
    refusalsIn(sentence).every((words) => excused.includes(words)) ? sentence : '…',
  );
}
