// A site's refusal often holds the very words of its consent: "Not saved", or "Ada already exists".

const REFUSAL =
  /\b(?:not (?:yet |been? )?(?:\w+ed|sent|done|complete|successful|valid|available|found|possible)|(?:is|was|were|could|did) ?n[o'’]t|can(?: ?no|['’])t|un(?:saved|sent|successful|able)|incomplete|already|invalid|error|failed|sorry|rejected|refused|denied|declined|duplicate|is (?:taken|required|in use)|must be|too (?:many|long|short)|try again)\b|失败|错误|无法|不能|未成功|不成功|已存在|无效|重试/giu;
/** A table's cell is a sentence too, so that one column's "Not paid" says nothing of the others. */
const SENTENCE = /(?:[^\n\t|.!?。]|[.!?](?=\S))+/g;

export const refusalsIn = (text: string): string[] => text.toLowerCase().match(REFUSAL) ?? [];

/** `excused` are words of refusal that the user, or the check, has too. */
export function refuses(text: string, excused: string[] = []): boolean {
  return refusalsIn(text).some((words) => !excused.includes(words));
}

export function refusingSentences(text: string): string[] {
  return (text.match(SENTENCE) ?? []).filter((sentence) => refuses(sentence)).map((sentence) => sentence.trim());
}

export function withoutRefusals(text: string, excused: string[]): string {
  return text.replace(SENTENCE, (sentence) => (refuses(sentence, excused) ? '…' : sentence));
}
