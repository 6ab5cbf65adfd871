const TAG = /<(\/?)(?:think|thinking|reasoning)>/g;

/** A tag inside a JSON string or inline code is being talked about. */
function isQuoted(text: string, index: number): boolean {
  const line = text.slice(text.lastIndexOf('\n', index) + 1, index);
  const inString = /[{,]\s*"[^"]+"\s*:\s*"(?:[^"\\]|\\.)*$/.test(line.slice(-2000));
  return inString || /(?<!`)`$/.test(line);
}

/** Separates reasoning that a model wrote into its text. Some templates open the tag themselves, so it may only close. */
export function splitReasoning(raw: string): { text: string; reasoning: string } {
  let text = '';
  let reasoning = '';
  let from = 0;
  let isInside = false;
  for (const { 0: tag, 1: closes, index } of raw.matchAll(TAG)) {
    if (!isInside && isQuoted(raw, index)) continue;
    const before = raw.slice(from, index);
    if (closes || isInside) reasoning += before;
    else text += before;
    isInside = !closes;
    from = index + tag.length;
  }
  const rest = raw.slice(from);
  return isInside ? { text, reasoning: reasoning + rest } : { text: text + rest, reasoning };
}
