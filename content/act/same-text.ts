// Whether a field holds what was typed, given that pages format text.

const NUMBER = /^\D{0,3}?(-?\d[\d,]*(?:\.\d+)?)\D{0,3}$/;
/** No grouping of thousands ends in fewer than three digits. */
const DECIMAL_COMMA = /^([^,]*\d),(\d{1,2}\D*)$/;
const NEGATIVE = /^\s*-\D?\d/;
/** Too short for a date or a phone number, so it is a fraction or a range. */
const SHORT_PAIR = /^(?:\d[/-]\d\d?|\d\d[/-]\d)$/;

function linesOf(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/[\s\u200B]+/g, ' ').trim())
    .filter(Boolean);
}

function amountIn(text: string): number | undefined {
  const pointed = text.replace(
    DECIMAL_COMMA,
    (_, whole: string, part: string) => `${whole.replaceAll('.', '')}.${part}`,
  );
  const digits = pointed.trim().match(NUMBER)?.[1]?.replaceAll(',', '');
  return digits && !/^0\d/.test(digits) ? Number(digits) : undefined;
}

/** A mask may add punctuation, change case or drop spacing. It may not lose or add anything that has meaning. */
function isFormatted(held: string, typed: string): boolean {
  if (NEGATIVE.test(typed) && !held.includes('-')) return false;
  if (typed.includes('_') && !held.includes('_')) return false;
  if (SHORT_PAIR.test(typed) && /^\d+$/.test(held)) return false;
  const [heldAmount, typedAmount] = [amountIn(held), amountIn(typed)];
  const core = (text: string): string => text.toLowerCase().replace(/[\s()/_-]|^\+/g, '');
  const symbols = (text: string): string => text.replace(/[\d\s.,$€£¥%-]/g, '');
  if (heldAmount !== undefined && typedAmount !== undefined && symbols(held) + symbols(typed) === '')
    return heldAmount === typedAmount;
  if (core(held) === core(typed)) return core(held) !== '';
  return /^\d+$/.test(core(typed)) && core(held).replace(/[.:,]/g, '') === core(typed);
}

export function holdsText(held: string, typed: string, isSingleLine: boolean): boolean {
  if (linesOf(held).join('\n') === linesOf(typed).join('\n')) return true;
  return isSingleLine && isFormatted(held, typed);
}

/** "Male" is not in "Female", nor 10 in 100. */
export function holdsPhrase(held: string, phrase: string): boolean {
  const escaped = phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return !phrase || new RegExp(`(?<![a-z\\d])${escaped}(?![a-z\\d])`).test(held);
}

/** A code editor draws only some lines, beside line numbers. All that it draws must come from the text. */
export function holdsLines(drawn: string, typed: string): { matches: boolean; isPartial: boolean } {
  const wanted = new Set(linesOf(typed));
  const shown = linesOf(drawn)
    .filter((line) => wanted.has(line) || /[^\d\s›⌄]/.test(line))
    .map((line) => (wanted.has(line) ? line : line.replace(/^\d+ ?/, '')));
  const matches = shown.every((line) => wanted.has(line)) && (shown.length > 0 || wanted.size === 0);
  return { matches, isPartial: new Set(shown).size < wanted.size };
}
