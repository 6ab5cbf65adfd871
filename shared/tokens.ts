// A tokenizer would weigh megabytes and fit one vendor only, so budgets use an estimate that errs high.

function costOf(code: number): number {
  if (code >= 0x2000) return 1;
  if (code >= 0x80) return 0.5;
  const isLetter = (code | 32) >= 97 && (code | 32) <= 122;
  return isLetter || code === 32 ? 0.23 : 0.65;
}

export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let i = 0; i < text.length; i++) tokens += costOf(text.charCodeAt(i));
  return Math.ceil(tokens);
}

/** The longest start of the text that fits, never ending in half a character. */
export function takeTokens(text: string, limit: number): string {
  let end = 0;
  for (let tokens = 0; end < text.length; end++) {
    tokens += costOf(text.charCodeAt(end));
    if (tokens > limit) break;
  }
  return text.slice(0, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end - 1 : end);
}

export function shortened(text: string, limit: number): string {
  const start = takeTokens(text, limit);
  return start === text ? text : `${start}…`;
}
